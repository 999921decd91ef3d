// What single UTF-16 units say of a page's layout.
#pragma once

#include "text/characters.h"

namespace pincer::layout {

// Boxes and ticks are not among them, as they say something. A symbol font's unknown signs are in the private use area.
constexpr bool isBullet(char16_t code) {
  return isAnyOf(code, u"•◦▪▫■●○❍◉❑❒◆◇♦⬥⬧⧫‣⁃∙·►▶▷➢➤➔➲⇨❖✦-–*") || isBetween(code, 0xf020, 0xf0ff);
}

constexpr bool isTick(char16_t code) { return isAnyOf(code, u"☐☑☒□✓✔✗✘\ufffd"); }

constexpr bool isMathSign(char16_t code) {
  // Tall brackets and large operators often have no meaning but their raw code.
  return code < ' ' || isBetween(code, 0xf8e5, 0xf8fe) || code == '=' || isBetween(code, 0x2190, 0x2211) ||
         isBetween(code, 0x2213, 0x2263) || isBetween(code, 0x2266, 0x23ff) || code == 0xd835 ||
         isAnyOf(code, u"\uf02b\uf02d\uf03d");  // The Symbol font's.
}

// TeX draws these as glyphs of their own, and PDFium often puts them after the word or the line.
constexpr bool isLooseAccent(char16_t code) { return code == 0xa8 || code == 0xb4 || isBetween(code, 0x2c6, 0x2dd); }

constexpr bool endsSentence(char16_t code) { return isAnyOf(code, u".!?:。"); }

}  // namespace pincer::layout

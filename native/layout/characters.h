// Coarse classes of UTF-16 units: enough to tell words from numbers and one writing direction from another.
#pragma once

#include "text/characters.h"

namespace pincer::layout {

// Chinese and Japanese, which put no spaces between words and may run downward.
constexpr bool isWide(char16_t code) {
  return isBetween(code, 0x2e80, 0x9fff) || isBetween(code, 0xf900, 0xfaff) || isBetween(code, 0xfe10, 0xfe4f) ||
         isBetween(code, 0xff01, 0xff60);
}

constexpr bool isLetter(char16_t code) {
  if (code == u'×' || code == u'÷') return false;
  if (code < 0xc0) return isBetween(code | 0x20, 'a', 'z');
  return !isDigit(code) && (code < 0x2000 || isBetween(code, 0x3040, 0xd7ff) || isBetween(code, 0xf900, 0xfefc));
}

constexpr bool isLowerCase(char16_t code) {
  return isBetween(code, 'a', 'z') || (isBetween(code, 0xdf, 0xff) && code != u'÷') || isBetween(code, 0x3ac, 0x3ce) ||
         isBetween(code, 0x430, 0x45f);
}

// Symbol and Wingdings bullets arrive in the private use area.
constexpr bool isBullet(char16_t code) {
  return isAnyOf(code, u"•◦▪▫■□●○◆◇‣⁃∙·►▶➢➤❖-–*") || isBetween(code, 0xf020, 0xf0ff);
}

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

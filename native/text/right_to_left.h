// PDFs hold Arabic and Hebrew in the order it is drawn. This gives the order it is read, from where each glyph stands.
#pragma once

#include <string_view>

#include "text/glyph.h"

namespace pincer {

constexpr bool isRightToLeftLetter(char16_t code) {
  const bool isDigitOrSeparator = (code >= 0x660 && code <= 0x66c) || (code >= 0x6f0 && code <= 0x6f9);
  return (code >= 0x590 && code <= 0x8ff && !isDigitOrSeparator) || (code >= 0xfb1d && code <= 0xfdcf) ||
         (code >= 0xfdf0 && code <= 0xfdff) || (code >= 0xfe70 && code <= 0xfefc);
}

bool hasRightToLeft(std::u16string_view text);

// Puts each line that needs it in logical order. On a right-to-left page that includes lines of numbers alone, so
// that a table's heading runs the same way as its rows.
void orderRightToLeft(Glyphs& glyphs);

}  // namespace pincer

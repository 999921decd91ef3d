#pragma once

#include <string>

namespace pincer {

// A TrueType font that draws a box for every character. PDFium drops text whose glyphs have no size, which is all
// CJK text in a font that is neither embedded nor installed.
const std::string& standInFont();

}  // namespace pincer

#pragma once

#include "text/glyph.h"

namespace pincer::layout {

struct WordBox {
  uint32_t begin = 0;  // Its place in the page's plain text.
  uint32_t end = 0;
  Box box;
};

// Where each word of the plain text is drawn. In scripts without spaces, each character counts as a word.
std::vector<WordBox> findWordBoxes(const Glyphs& glyphs, const Matrix& shown);

// From a page's own coordinates to those of the page as it is shown, from its bottom left corner.
Matrix shownFrame(const Box& bounds, int quarterTurns);

}  // namespace pincer::layout

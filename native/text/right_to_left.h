// PDFs hold Arabic and Hebrew in the order it is drawn. This gives the order it is read, from where each glyph stands.
#pragma once

#include "text/characters.h"
#include "text/glyph.h"

namespace pincer {

// Puts each line that needs it in logical order. On a right-to-left page that includes lines of numbers alone, so
// that a table's heading runs the same way as its rows.
void orderRightToLeft(Glyphs& glyphs);

}  // namespace pincer

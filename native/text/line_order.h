// Some producers draw a line in one font, leaving holes, and then fill them in another: a minus or a currency sign that
// the first font lacks, or a formula's operators. PDFium puts those at the end of the line.
#pragma once

#include "text/glyph.h"

namespace pincer {

// Sorts each line that doubles back on itself, unless its glyphs then lie on each other.
void orderFilledLines(Glyphs& glyphs);

}  // namespace pincer

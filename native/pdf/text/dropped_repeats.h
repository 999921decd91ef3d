// PDFium takes a glyph for an overprint, and drops it, if the same one stands within 7% of the font's size. A Type 3
// font may draw far smaller than its size, and then "1100" reads as "10".
#pragma once

#include <span>

#include "pdf/text/char_list.h"

namespace pincer {

struct DroppedRepeat {
  Point after;  // The origin of the last glyph before it that was kept.
  Point twin;   // That of the one that it repeats.
  Point origin;
};

// In the order of the text. Only pages with such a font pay, by having their text read a second time.
std::vector<DroppedRepeat> findDroppedRepeats(FPDF_PAGE page, const CharList& chars, std::span<const FontUse> fonts);

void restoreRepeats(Glyphs& glyphs, std::span<const DroppedRepeat> repeats);

}  // namespace pincer

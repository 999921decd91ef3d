#pragma once

#include "ocr/glyph_writer.h"

namespace pincer::ocr {

// A PDF's plain text follows the order in which it was drawn. A picture has none, so layout is asked for one.
std::vector<size_t> findReadingOrder(std::span<const ReadLine> lines, const GlyphWriter& writer, layout::Page page);

}  // namespace pincer::ocr

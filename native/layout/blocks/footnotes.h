// Each footnote moves up behind the block that cites it, so that none is left in the middle of a sentence.
#pragma once

#include "layout/lines.h"

namespace pincer::layout {

// The raised number or sign that the line starts with, if any.
std::u16string leadingMark(const Line& line, const Glyphs& glyphs);

// The blocks' boxes must be in the glyphs' coordinates.
std::vector<Block> placeFootnotes(std::vector<Block> blocks, const Glyphs& glyphs);

}  // namespace pincer::layout

#pragma once

#include "layout/page.h"

namespace pincer::layout {

// The page's blocks in reading order. Each glyph is in exactly one, but for spaces and the dot leaders of tables.
std::vector<Block> layOut(const Glyphs& glyphs, const Page& page);

}  // namespace pincer::layout

#pragma once

#include "layout/page.h"

namespace pincer::layout {

// The page's blocks in reading order. Each glyph but the spaces is in exactly one of them.
std::vector<Block> layOut(const Glyphs& glyphs, const Page& page);

}  // namespace pincer::layout

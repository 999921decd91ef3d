#pragma once

#include "layout/words.h"

namespace pincer::layout {

// For each glyph, the link that covers it, or null. Empty if the page has no links.
std::vector<const Link*> findLinkedGlyphs(const Glyphs& glyphs, std::span<const Link> links);

}  // namespace pincer::layout

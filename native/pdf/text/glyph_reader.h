#pragma once

#include "pdf/text/spelling.h"

namespace pincer {

// A glyph for each unit of the text from `begin` up to `end`.
Glyphs readGlyphs(const CharList& chars, const SpelledText& spelled, size_t begin, size_t end);

}  // namespace pincer

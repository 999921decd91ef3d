// Where several glyphs spell a syllable, the PDF gives its text once for them all. PDFium measures only the first, so
// it sees a space where the rest are drawn, and it repeats the text if another glyph stands among them.
#pragma once

#include "pdf/objects/page_objects.h"
#include "text/joints.h"

namespace pincer {

// Gives each syllable once, with the box of all its glyphs. `objects` are the page's text objects, as they are drawn.
void gatherSyllables(Glyphs& glyphs, std::span<const PageObject> objects);

// Decides the spaces beside syllables and combining marks afresh.
void spaceSyllables(const Glyphs& glyphs, std::span<Joint> joints);

}  // namespace pincer

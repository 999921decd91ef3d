// Raised and lowered text: powers, note marks and chemical formulas.
#pragma once

#include "analysis/marks/glyph_editor.h"

namespace pincer::marks {

struct Script {
  Phrase phrase;
  Phrase base;  // The text that it is raised or lowered against.
};

std::vector<Script> findScripts(const UprightPage& page);

// Flags their glyphs, and joins each to the text that it belongs to.
void markScripts(std::span<const Script> scripts, GlyphEditor& editor);

}  // namespace pincer::marks

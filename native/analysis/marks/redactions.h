// Black bars that stand where text was removed.
#pragma once

#include "analysis/marks/glyph_editor.h"

namespace pincer::marks {

struct Bar {
  Part part;
  Phrase phrase;  // Text on its line, or on the line above if it has its own.
  bool hasOwnLine;
};

std::vector<Bar> findBlackBars(const UprightPage& page, const Scene& scene);

// Writes "[redacted]" for each that has no text on it or under it, and removes the rest from `bars`.
void writeRedactions(std::vector<Bar>& bars, GlyphEditor& editor);

}  // namespace pincer::marks

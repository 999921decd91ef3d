// Level lines that belong to text: strikes, underlines and minus signs.
#pragma once

#include "analysis/annotations.h"
#include "analysis/marks/glyph_editor.h"

namespace pincer::marks {

// A line, and some text that it runs through, under or up to.
struct Stroke {
  Part line;
  Phrase phrase;
};

// Lines at the height of a dash. A table's rules, and a chart's, go on far beyond the text.
std::vector<Stroke> findMidlineStrokes(const UprightPage& page, const Scene& scene);

// Flags the glyphs that are struck out, and writes the minus signs.
void markStrokes(std::span<const Stroke> strokes, const UprightPage& page, const Scene& scene, GlyphEditor& editor);
// The same for annotations that strike words out.
void markStrikeouts(std::span<const Comment> comments, const UprightPage& page, GlyphEditor& editor);

std::vector<Stroke> findUnderlines(const UprightPage& page, const Scene& scene);
void markUnderlines(std::span<const Stroke> underlines, GlyphEditor& editor);

}  // namespace pincer::marks

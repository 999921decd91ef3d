#pragma once

#include "analysis/annotations.h"
#include "analysis/marks/glyph_editor.h"

namespace pincer::marks {

// Text that may have been typed into a form's blanks and then made part of the page: it is drawn after the form, and
// on a line or over other text.
std::vector<Phrase> findLateValues(const UprightPage& page);
// Moves each from the end of the text to its label.
void placeLateValues(std::span<const Phrase> values, GlyphEditor& editor);

// Moves what was typed into a form's blanks from the comments to the text. A text box anywhere else stays a comment.
void writeTypedValues(std::vector<Comment>& comments, const UprightPage& page, GlyphEditor& editor);

}  // namespace pincer::marks

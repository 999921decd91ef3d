#pragma once

#include "analysis/annotations.h"
#include "analysis/marks/glyph_editor.h"

namespace pincer::marks {

// Moves what was typed into a form's blanks from the comments to the text. A text box anywhere else stays a comment.
void writeTypedValues(std::vector<Comment>& comments, const UprightPage& page, GlyphEditor& editor);

}  // namespace pincer::marks

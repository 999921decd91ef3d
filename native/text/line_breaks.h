// PDFium guesses from a page's outline whether its lines run across or down. Where each glyph is drawn by itself, as
// browsers do it, a wrong guess puts every character on a line of its own.
#pragma once

#include "text/joints.h"

namespace pincer {

// Whether a line ends here, or a hyphen is taken to end one, though the text runs straight on.
bool isFalseBreak(const Glyphs& glyphs, const Joint& joint);

void mendLineBreaks(Glyphs& glyphs, std::span<Joint> joints);

}  // namespace pincer

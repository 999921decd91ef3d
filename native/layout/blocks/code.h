// Program text: telling it from prose, and keeping its shape.
#pragma once

#include "layout/lines.h"

namespace pincer::layout {

// Monospaced throughout, but for a line number.
bool isCode(const Line& line);

// Nearly all monospaced, yet without the punctuation of a program.
bool isTypewritten(Words words, const Glyphs& glyphs);

// With the indentation, spacing and blank lines that the places of the words show.
MarkedText writeCode(std::span<const Line* const> lines, const Glyphs& glyphs);

}  // namespace pincer::layout

// PDFium takes any gap over about a seventh of an em for a space. That parts the letters of widely set words, and runs
// tightly set words together. The other gaps of the line tell which is meant.
#pragma once

#include "text/joints.h"

namespace pincer {

// In ems. Past this, even evenly spaced letters are cells or labels.
inline constexpr float kMaxLetterGap = 1.05f;
// In ems. A narrower gap is kerning, or the rounding of a position.
inline constexpr float kMinTightSpace = 0.055f;

void joinSpacedLetters(const Glyphs& glyphs, std::span<Joint> joints);

void partTightWords(const Glyphs& glyphs, std::span<Joint> joints);

}  // namespace pincer

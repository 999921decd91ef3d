// TeX and others draw an accent as a glyph of its own, which reads as "march´e".
#pragma once

#include "text/glyph.h"

namespace pincer {

// The combining form of a character that may be drawn as an accent, or 0.
char16_t combiningFormOf(char16_t code);

// Whether the first glyph is drawn over or under the second.
bool isAccentOn(const Glyphs& glyphs, uint32_t accent, uint32_t letter);

// Joins each such accent to its letter, as one character where Unicode has one.
void attachAccents(Glyphs& glyphs);

}  // namespace pincer

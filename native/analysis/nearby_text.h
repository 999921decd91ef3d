// The printed words at and around a place on the page, which give form fields and comments their context.
#pragma once

#include <span>
#include <string>

#include "text/glyph.h"

namespace pincer {

// The words inside any of the boxes, shortened if there are very many.
std::u16string textWithin(const Glyphs& glyphs, std::span<const Box> boxes);

enum class Side { Left, Right, Above };

// The phrase that stands closest to `box` on that side. Empty if none is close.
std::u16string textBeside(const Glyphs& glyphs, const Box& box, Side side);

}  // namespace pincer

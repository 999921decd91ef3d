#pragma once

#include "image/decode/colour_map.h"
#include "pdf/drawing/stored_image.h"

namespace pincer {

// Has PDFium convert a swatch of samples, and gives a map that does the same. None if no map does.
std::optional<ColourMap> learnColours(const ObjectIndex& objects, const SampleFormat& format);

// False if a page may put another space in the place of the format's, which would give other colours.
bool isAlikeOnEveryPage(const ObjectIndex& objects, const SampleFormat& format);

}  // namespace pincer

#pragma once

#include "image/pixels.h"

namespace pincer::ink {

enum class PictureContent {
  Blank,    // One colour, or nearly.
  Other,    // A photograph, or areas of colour.
  Strokes,  // Thin ink on plain paper.
  Text,     // The same, in several lines of many letters.
};

// By one of its channels.
PictureContent classifyPicture(const PixelView& pixels, uint32_t channel);

}  // namespace pincer::ink

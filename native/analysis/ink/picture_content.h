#pragma once

#include "image/pixels.h"

namespace pincer::ink {

enum class PictureContent {
  Other,    // A photograph, or areas of colour.
  Strokes,  // Thin ink on plain paper.
  Text,     // The same, in several lines of many letters.
};

PictureContent classifyPicture(const PixelView& pixels);

}  // namespace pincer::ink

// Everything that a page draws, reduced to boxes and colours.
#pragma once

#include <vector>

#include "pdf/page_objects.h"
#include "text/coverage.h"

namespace pincer {

struct Colour {
  unsigned red = 255, green = 255, blue = 255, alpha = 255;

  // Too alike for one to be read on the other.
  bool blendsInto(const Colour& other) const;
};

struct Drawn {
  enum class Kind {
    Text,
    InvisibleText,
    Image,
    Shading,
    Rectangle,  // Filled.
    Rules,      // Level and upright lines.
    Shape,      // Curves or slanted lines.
  };

  PageObject object;
  Kind kind;
  Box box;
  bool filled = false;
  bool stroked = false;
  Colour fill;
};

struct Scene {
  explicit Scene(FPDF_PAGE page);

  Box page;
  std::vector<Drawn> items;  // In drawing order.
  Coverage images;
  bool isWhole;  // As forEachObject says.
};

}  // namespace pincer

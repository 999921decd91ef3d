// The printed words at and around a place on the page, which give form fields and comments their context.
#pragma once

#include <span>
#include <string>

#include "analysis/point_index.h"
#include "text/glyph.h"

namespace pincer {

enum class Side { Left, Right, Above };

class NearbyText {
 public:
  // `glyphs` must outlive this, unchanged.
  explicit NearbyText(const Glyphs& glyphs);

  // The words inside any of the boxes, shortened past `maxUnits`.
  std::u16string within(std::span<const Box> boxes, size_t maxUnits) const;
  // The phrase that stands closest to `box` on that side. Empty if none is close.
  std::u16string beside(const Box& box, Side side) const;

 private:
  const Glyphs& glyphs_;
  PointIndex centers_;
};

}  // namespace pincer

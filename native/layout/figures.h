#pragma once

#include <span>
#include <vector>

#include "layout/page.h"

namespace pincer::layout {

// Where the page draws curves and slanted lines, which tables have none of and charts are made of.
class Figures {
 public:
  Figures(std::span<const Box> curves, const Matrix& frame);

  // Whether enough is drawn within `box` for its text to be the labels of a chart.
  bool fill(const Box& box) const;

 private:
  std::vector<Box> curves_;
};

}  // namespace pincer::layout

// Squares and circles of about a letter's size, however they are drawn.
#pragma once

#include "analysis/marks/upright_page.h"

namespace pincer::marks {

inline constexpr float kMaxOutlinePoints = 22;

struct Outline {
  Box box;
  bool isRound;
  bool isSolid;           // Filled with a colour that is not pale.
  bool isFaint = false;   // Pale, and with no border.
  bool holdsDot = false;  // Hollow, but nearly filled by a solid one.
};

bool isSmallSquare(const Box& box);

// Whether the path is a rectangle, one with round corners, an ellipse, or a ring of any of these.
bool isOutline(const Drawn& path, const Scene& scene);

// Those drawn on top of each other count once.
std::vector<Outline> findSmallOutlines(const UprightPage& page, const Scene& scene);

}  // namespace pincer::marks

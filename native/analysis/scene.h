// Everything that a page draws, reduced to boxes and colours.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "text/coverage.h"

namespace pincer {

// Anything thicker is an area.
inline constexpr float kMaxRulePoints = 3.2f;

struct Colour {
  uint8_t red = 255, green = 255, blue = 255, alpha = 255;

  // Too alike for one to be read on the other.
  bool blendsInto(const Colour& other) const;
  // As paper, a shade or a highlight is.
  bool isPale() const;
  // Black, or nearly, and opaque.
  bool isDark() const;
};

// One piece of a path. A curve is three: two to its control points, and one to its end.
struct Segment {
  enum class Kind : uint8_t { Line, Curve, Move };

  Kind kind;
  Point start;
  Point end;

  Box box() const { return Box::between(start, end); }
};

struct Drawn {
  enum class Kind : uint8_t {
    Text,
    InvisibleText,
    Image,
    Shading,
    Rectangle,  // Filled.
    Rules,      // Level and upright lines.
    Shape,      // Curves or slanted lines.
  };

  Kind kind = Kind::Text;
  Box box = {};
  bool filled = false;
  bool stroked = false;
  bool optional = false;  // In a layer that a viewer may have switched off.
  bool hidden = false;    // Text that a reader cannot see.
  Colour fill = {};
  Colour stroke = {};
  Box clip = kEverywhere;  // The bounds of what clips it.

  // Of text.
  Point origin = {};
  Point direction = {1, 0};  // A unit vector along the baseline.
  float size = 0;            // In points.

  // Of a path: its part of Scene::segments. A Shape may keep only its start, and a thin Rectangle nothing.
  uint32_t firstSegment = 0;
  uint32_t keptSegments = 0;
  uint32_t segmentCount = 0;
  float lineWidth = 0;

  // A Type 3 font may have any scale of its own.
  static constexpr float kUnknownSize = -1;
  static constexpr Box kEverywhere{-1e9f, -1e9f, 1e9f, 1e9f};

  bool isText() const { return kind == Kind::Text || kind == Kind::InvisibleText; }
  bool isPath() const { return kind == Kind::Rectangle || kind == Kind::Rules || kind == Kind::Shape; }
};

struct Scene {
  explicit Scene(const Box& visible) : page(visible), images(visible) {}

  void add(const Drawn& item);
  std::span<const Segment> segmentsOf(const Drawn& path) const {
    return std::span(segments).subspan(path.firstSegment, path.keptSegments);
  }

  Box page;                  // The part that viewers show.
  float shownShare = 1;      // Of the whole sheet, if the page is cropped from one.
  std::vector<Drawn> items;  // In drawing order.
  std::vector<Segment> segments;
  Coverage images;
};

// Whether a path is a Shape. Rounded corners take curves, but leave most of a box's outline straight.
bool isMostlySlanted(std::span<const Segment> path);

}  // namespace pincer

// A scene turned so that most of its text runs from left to right, with that text as runs and the rest as parts.
// It takes no glyph's position, so every page can afford it.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/scene.h"

namespace pincer::marks {

// Visible text of one size on one baseline, with no wide gap between its items.
struct Run {
  Box box;  // Of its ink.
  float baseline;
  float size;
  uint32_t item;  // Its first in the scene.
  bool isSizeKnown;

  // How far above the baseline `y` lies, in ems.
  float heightOf(float y) const { return (y - baseline) / size; }
  // Negative where they overlap.
  float gapTo(const Box& other) const { return std::max(other.left - box.right, box.left - other.right); }
};

// One path may hold all of a table's lines, or all of its cells.
struct Part {
  enum class Kind : uint8_t { Level, Upright, Area, Shape, Picture };

  Kind kind;
  Box box;
  uint32_t item;
};

class UprightPage {
 public:
  explicit UprightPage(const Scene& scene);

  Box upright(const Box& box) const { return isTurned_ ? frame_.apply(box) : box; }
  Point upright(Point point) const { return isTurned_ ? frame_.apply(point) : point; }
  // From upright coordinates to the page's own.
  Matrix toPage() const { return {frame_.a, frame_.c, frame_.b, frame_.d}; }
  bool runsForward(Point direction) const { return upright(direction).x > 0.999f; }

  // Calls `visit` with each run that has its baseline within `area`, and some of its width.
  void forEachRun(const Box& area, auto visit) const {
    auto run =
        std::ranges::partition_point(byBaseline_, [&](const Run& other) { return other.baseline < area.bottom; });
    for (size_t count = 0; run != byBaseline_.end() && run->baseline <= area.top && count < kMaxRunsLookedAt;
         ++run, count++) {
      if (run->box.left <= area.right && run->box.right >= area.left) visit(*run);
    }
  }
  // Calls `visit` with each run whose ink may touch `box`.
  void forEachRunAt(const Box& box, auto visit) const {
    forEachRun({box.left, box.bottom - maxSize, box.right, box.top + maxSize / 3}, [&](const Run& run) {
      if (run.box.touches(box)) visit(run);
    });
  }

  Box bounds;
  std::vector<Run> runs;    // In drawing order.
  std::vector<Part> parts;  // In drawing order.
  float maxSize = 0;        // Of the runs.
  size_t runsOffPage = 0;   // These are not among `runs`.

 private:
  // Keeps a page of very many runs on one line linear.
  static constexpr size_t kMaxRunsLookedAt = 600;

  void addText(const Drawn& text, uint32_t item);
  void addPath(const Drawn& path, std::span<const Segment> segments, uint32_t item);
  void addFilled(const Box& box, Part::Kind kindIfThick, uint32_t item);

  Matrix frame_;
  bool isTurned_;
  std::vector<Run> byBaseline_;
};

// The colour that a path's lines have.
inline const Colour& inkOf(const Drawn& item) { return item.stroked ? item.stroke : item.fill; }

// Producers pad shaded cells with strips of the shade, which nobody sees as lines.
inline bool isInk(const Drawn& item) { return item.kind == Drawn::Kind::Image || !inkOf(item).isPale(); }

}  // namespace pincer::marks

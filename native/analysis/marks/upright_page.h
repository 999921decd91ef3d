// A scene turned so that most of its text runs from left to right, with that text as phrases and the rest as parts.
// It takes no glyph's position, so every page can afford it.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/scene.h"

namespace pincer::marks {

// Visible text of one size on one baseline, with no wide gap between its items.
struct Phrase {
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

  // Calls `visit` with each phrase that has its baseline within `area`, and some of its width.
  void forEachPhrase(const Box& area, auto visit) const {
    auto phrase =
        std::ranges::partition_point(byBaseline_, [&](const Phrase& other) { return other.baseline < area.bottom; });
    for (size_t count = 0; phrase != byBaseline_.end() && phrase->baseline <= area.top && count < kMaxPhrasesLookedAt;
         ++phrase, count++) {
      if (phrase->box.left <= area.right && phrase->box.right >= area.left) visit(*phrase);
    }
  }
  // Calls `visit` with each phrase whose ink may touch `box`.
  void forEachPhraseAt(const Box& box, auto visit) const {
    forEachPhrase({box.left, box.bottom - maxSize, box.right, box.top + maxSize / 3}, [&](const Phrase& phrase) {
      if (phrase.box.touches(box)) visit(phrase);
    });
  }

  Box bounds;
  std::vector<Phrase> phrases;  // In drawing order.
  std::vector<Part> parts;      // In drawing order.
  float maxSize = 0;            // Of the phrases.
  size_t phrasesOffPage = 0;    // These are not among `phrases`.

 private:
  // Keeps a page of very many phrases on one line linear.
  static constexpr size_t kMaxPhrasesLookedAt = 600;

  void addText(const Drawn& text, uint32_t item);
  void addPath(const Drawn& path, std::span<const Segment> segments, uint32_t item);
  void addFilled(const Box& box, Part::Kind kindIfThick, uint32_t item);

  Matrix frame_;
  bool isTurned_;
  std::vector<Phrase> byBaseline_;
};

// The colour that a path's lines have.
inline const Colour& inkOf(const Drawn& item) { return item.stroked ? item.stroke : item.fill; }

// Producers pad shaded cells with strips of the shade, which nobody sees as lines.
inline bool isInk(const Drawn& item) { return item.kind == Drawn::Kind::Image || !inkOf(item).isPale(); }

}  // namespace pincer::marks

#include "analysis/drawing.h"

#include <cmath>
#include <optional>

namespace pincer {
namespace {

bool isFinite(const Box& box) { return std::isfinite(box.width() + box.height()); }
float thickness(const Box& box) { return std::min(box.width(), box.height()); }

// Collects the parts of one path. Charts often draw far beyond the area that they are clipped to.
class PathParts {
 public:
  PathParts(const Drawn& path, const Box& page, layout::Drawing& drawing)
      : path_(path), clip_(path.clip.clipped(page).grown(1)), drawing_(drawing) {}

  void addFilled(const Box& box) {
    if (thickness(box) <= kMaxRulePoints) {
      add(box, drawing_.rules);
    } else if (!path_.fill.blendsInto(Colour{})) {
      add(box, drawing_.shades);
    }
  }

  // One path may hold all of a table's lines, or all of its cells.
  void addSegments(std::span<const Segment> segments) {
    std::optional<Box> part;
    for (const Segment& segment : segments) {
      const Box step = segment.box();
      const bool isMove = segment.kind == Segment::Kind::Move;
      if (isMove && part && !path_.stroked) addFilled(*part);
      part = isMove ? Box::between(segment.end, segment.end) : part.value_or(Box{}).joined(step);
      if (path_.stroked && segment.kind == Segment::Kind::Line && thickness(step) < 1) add(step, drawing_.rules);
    }
    if (part && !path_.stroked) addFilled(*part);
  }

 private:
  void add(const Box& box, std::vector<Box>& list) const {
    if (isFinite(box) && box.touches(clip_)) list.push_back(box.clipped(clip_));
  }

  const Drawn& path_;
  const Box clip_;
  layout::Drawing& drawing_;
};

// Word processors pad a shaded cell with thin strips of its own colour, which nobody sees as rules.
bool isPadding(const Drawn& strip, const Drawn* shade) {
  return shade && strip.fill.blendsInto(shade->fill) && strip.box.grown(0.5f).touches(shade->box);
}

}  // namespace

layout::Drawing sortDrawing(const Scene& scene) {
  layout::Drawing drawing;
  const Drawn* shade = nullptr;
  for (const Drawn& item : scene.items) {
    if (!isFinite(item.box)) continue;
    if (item.kind == Drawn::Kind::Shape) {
      drawing.curves.push_back(item.box);
    } else if (item.kind == Drawn::Kind::Rectangle && !item.stroked) {
      if (thickness(item.box) > kMaxRulePoints) shade = &item;
      if (shade == &item || !isPadding(item, shade)) PathParts(item, scene.page, drawing).addFilled(item.box);
    } else if (item.kind == Drawn::Kind::Rectangle || item.kind == Drawn::Kind::Rules) {
      PathParts(item, scene.page, drawing).addSegments(scene.segmentsOf(item));
    }
  }
  return drawing;
}

}  // namespace pincer

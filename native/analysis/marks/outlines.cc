#include "analysis/marks/outlines.h"

#include <cmath>
#include <utility>

#include "analysis/point_index.h"

namespace pincer::marks {
namespace {

constexpr float kMinOutlinePoints = 5;
constexpr float kMaxAspect = 1.35f;
constexpr float kCornerTolerancePoints = 1.6f;
// A circle's control points keep 0.22 of its width from the corners of its box, and a rounded box's far less.
constexpr float kMinRoundCornerGap = 0.2f;
// Keeps a page of very many small things in one place linear.
constexpr size_t kMaxCandidates = 5000;

bool isSideLength(float length) { return length >= kMinOutlinePoints && length <= kMaxOutlinePoints; }

// Lengths are the sum of a segment's width and height, by which any convex loop is as long as its box's edge.
struct Trace {
  float loops = 0;      // Its length, in edges of its box.
  float cornerGap = 1;  // The least from a point to the top right corner of its box, in widths.
  bool isSlanted = false;
  int subpaths = 0;
};

Trace trace(std::span<const Segment> segments) {
  Trace result;
  if (segments.empty()) return result;
  Box bounds = segments[0].box();
  float length = 0;
  for (const Segment& segment : segments) {
    const Box step = segment.box();
    bounds = bounds.joined(step);
    result.subpaths += segment.kind == Segment::Kind::Move;
    if (segment.kind == Segment::Kind::Move) continue;
    length += step.width() + step.height();
    result.isSlanted |= segment.kind == Segment::Kind::Line && std::min(step.width(), step.height()) > 1;
  }
  result.loops = length / (2 * (bounds.width() + bounds.height()));
  for (const Segment& segment : segments) {
    const float gap = bounds.right - segment.end.x + bounds.top - segment.end.y;
    result.cornerGap = std::min(result.cornerGap, gap / bounds.width());
  }
  return result;
}

bool isBorder(const Drawn& item) { return !inkOf(item).blendsInto(Colour{}) && (item.stroked || !item.fill.isPale()); }

void addWholePaths(const UprightPage& page, const Scene& scene, std::vector<Outline>& outlines) {
  uint32_t lastItem = UINT32_MAX;
  for (const Part& part : page.parts) {
    const Drawn& item = scene.items[part.item];
    if (std::exchange(lastItem, part.item) == part.item || !isSmallSquare(item.box) || !isOutline(item, scene))
      continue;
    const Trace path = trace(scene.segmentsOf(item));
    const bool isRing = path.subpaths > 1;
    outlines.push_back(
        {page.upright(item.box), path.cornerGap >= kMinRoundCornerGap, item.filled && !isRing && !item.fill.isPale()});
    // A pale square with no border is a cell's shade, unless it hollows out a solid one below it.
    Outline& added = outlines.back();
    added.isFaint = !added.isSolid && !isBorder(item);
    const bool hollows = outlines.size() > 1 && outlines.end()[-2].box.contains(added.box);
    if (added.isFaint && item.kind == Drawn::Kind::Rectangle && !hollows) outlines.pop_back();
  }
}

// Four lines, of one path with others or each of its own.
void addLooseSides(const UprightPage& page, const Scene& scene, std::vector<Outline>& outlines) {
  std::vector<PointIndex::Entry> sides;
  std::vector<Box> lefts;
  for (uint32_t index = 0; index < page.parts.size() && sides.size() < kMaxCandidates; index++) {
    const Part& part = page.parts[index];
    if (part.kind > Part::Kind::Upright || !isSideLength(std::max(part.box.width(), part.box.height()))) continue;
    if (!isBorder(scene.items[part.item])) continue;
    sides.push_back({part.box.center(), index});
    if (part.kind == Part::Kind::Upright) lefts.push_back(part.box);
  }
  if (lefts.size() < 2 || sides.size() - lefts.size() < 2) return;
  const PointIndex middles(sides);
  const auto findSide = [&](Part::Kind kind, const Box& area) {
    std::optional<Box> found;
    middles.forEachIn(area.grown(kCornerTolerancePoints), [&](uint32_t index) {
      if (!found && page.parts[index].kind == kind) found = page.parts[index].box;
    });
    return found;
  };
  for (const Box& left : lefts) {
    const auto [x, y] = left.center();
    const auto right =
        findSide(Part::Kind::Upright, {x + left.height() / kMaxAspect, y, x + left.height() * kMaxAspect, y});
    if (!right) continue;
    const Box box = left.joined(*right);
    const float middle = box.center().x;
    const auto top = findSide(Part::Kind::Level, {middle, box.top, middle, box.top});
    const auto bottom = findSide(Part::Kind::Level, {middle, box.bottom, middle, box.bottom});
    if (top && bottom && isSmallSquare(box)) outlines.push_back({box.joined(*top).joined(*bottom), false, false});
  }
}

// A border around a fill leaves it solid, and a pale fill inside it makes it hollow.
void addLayer(Outline& outline, const Outline& layer) {
  const bool isInside = outline.box.grown(-0.3f).contains(layer.box);
  if (layer.isSolid && isInside && !outline.isSolid && !outline.isFaint) {
    outline.holdsDot = true;
  } else if (layer.isSolid || isInside) {
    outline.isSolid = layer.isSolid;
  }
  outline.isFaint &= layer.isFaint;
  outline.box = outline.box.joined(layer.box);
}

}  // namespace

bool isSmallSquare(const Box& box) {
  return isSideLength(box.width()) && isSideLength(box.height()) &&
         std::max(box.width(), box.height()) <= kMaxAspect * std::min(box.width(), box.height());
}

bool isOutline(const Drawn& path, const Scene& scene) {
  if (!path.isPath() || path.keptSegments < path.segmentCount) return false;
  const std::span<const Segment> segments = scene.segmentsOf(path);
  const Trace found = trace(segments);
  if (found.subpaths == 1 && !path.filled) {
    const Box opening = Box::between(segments.front().end, segments.back().end);
    if (opening.width() + opening.height() > kCornerTolerancePoints) return false;
  }
  return !found.isSlanted && found.loops > 0.7f && found.loops < 1.03f * std::min(found.subpaths, 2);
}

std::vector<Outline> findSmallOutlines(const UprightPage& page, const Scene& scene) {
  std::vector<Outline> drawn;
  addWholePaths(page, scene, drawn);
  const size_t wholeCount = drawn.size();
  addLooseSides(page, scene, drawn);
  std::vector<Outline> outlines;
  if (drawn.size() > kMaxCandidates) return outlines;
  for (size_t index = 0; index < drawn.size(); index++) {
    const Outline& next = drawn[index];
    const auto same =
        std::ranges::find_if(outlines, [&](const Outline& other) { return other.box.contains(next.box.center()); });
    if (same == outlines.end()) {
      outlines.push_back(next);
    } else if (index < wholeCount && next.box.width() > 0.7f * same->box.width()) {
      addLayer(*same, next);
    }
  }
  return outlines;
}

}  // namespace pincer::marks

#include "analysis/figure_bars.h"

#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace pincer {
namespace {

constexpr size_t kMinBars = 3;
constexpr float kMinThicknessPoints = 3.5f;
constexpr float kMaxThicknessPoints = 90;
constexpr float kTolerancePoints = 0.6f;
// Of the rows, those with an end that no other row has.
constexpr float kMinUnevenShare = 0.5f;
// A colour with no channel below this is a tint, such as text is printed on.
constexpr int kMinTintLevel = 150;
// Of a rectangle's width. Text fills a highlight, while a bar is longer than the number on it.
constexpr float kMinHighlightShare = 0.75f;
// These bound the work on a crowded page.
constexpr size_t kMaxRectangles = 5000;
constexpr size_t kMaxComparisons = 2'000'000;

struct Rectangle {
  Box box;
  Colour fill;
};

// One path may hold all the bars of a series.
std::vector<Rectangle> findRectangles(const Scene& scene) {
  std::vector<Rectangle> rectangles;
  for (const Drawn& item : scene.items) {
    if (!item.isPath() || item.kind == Drawn::Kind::Shape || !item.filled || item.fill.blendsInto(Colour{})) continue;
    Box part;
    const auto finish = [&] {
      const Box box = part.clipped(item.clip).clipped(scene.page);
      const bool isThick = box.width() >= kMinThicknessPoints && box.height() >= kMinThicknessPoints;
      if (isThick && rectangles.size() < kMaxRectangles) rectangles.push_back({box, item.fill});
    };
    for (const Segment& segment : scene.segmentsOf(item)) {
      const bool startsPart = segment.kind == Segment::Kind::Move;
      if (startsPart) finish();
      part = startsPart ? Box::between(segment.end, segment.end) : part.joined(segment.box());
    }
    finish();
  }
  return rectangles;
}

Box transposed(const Box& box) { return {box.bottom, box.left, box.top, box.right}; }

void transpose(std::vector<Rectangle>& rectangles) {
  for (Rectangle& rectangle : rectangles) rectangle.box = transposed(rectangle.box);
}

// Makes one of the cells of a shaded row.
void joinAlongRows(std::vector<Rectangle>& rectangles) {
  const auto rowOf = [](const Rectangle& one) {
    return std::pair(std::round(one.box.bottom), std::round(one.box.top));
  };
  std::ranges::sort(rectangles, {}, [&](const Rectangle& one) { return std::pair(rowOf(one), one.box.left); });
  std::vector<Rectangle> joined;
  for (const Rectangle& next : rectangles) {
    Rectangle* last = joined.empty() ? nullptr : &joined.back();
    if (last && rowOf(*last) == rowOf(next) && last->fill.blendsInto(next.fill) &&
        next.box.left < last->box.right + kMinThicknessPoints / 2) {
      last->box = last->box.joined(next.box);
    } else {
      joined.push_back(next);
    }
  }
  rectangles = std::move(joined);
}

bool isTint(const Rectangle& one) { return std::min({one.fill.red, one.fill.green, one.fill.blue}) >= kMinTintLevel; }

// For level rectangles of one thickness. A row is one bar, or the parts of a stacked one.
bool areBars(std::span<const Rectangle> rectangles) {
  std::map<float, std::set<float>> rowsByEnd;
  std::set<float> rows;
  for (const auto& [box, fill] : rectangles) {
    rows.insert(std::round(box.bottom));
    for (const float end : {box.left, box.right}) rowsByEnd[std::round(end)].insert(std::round(box.bottom));
  }
  // Strong colours are seldom a table's, so there two bars of four may be equally long.
  const bool areTints = std::ranges::all_of(rectangles, isTint);
  const size_t maxRowsAtEnd = areTints || rows.size() < 4 ? 1 : 2;
  std::set<float> unevenRows;
  bool hasBaseline = false;
  for (const auto& [end, rowsThere] : rowsByEnd) {
    if (rowsThere.size() <= maxRowsAtEnd) unevenRows.insert(rowsThere.begin(), rowsThere.end());
    hasBaseline |= rowsThere.size() > 1;
  }
  if (!hasBaseline || unevenRows.size() < kMinUnevenShare * rows.size()) return false;
  return unevenRows.size() >= kMinBars || (!areTints && unevenRows.size() > 1 && rectangles.size() > kMinBars);
}

bool areHighlights(const Scene& scene, std::span<const Box> boxes) {
  const size_t filled = std::ranges::count_if(boxes, [&](const Box& box) {
    float width = 0;
    for (const Drawn& item : scene.items) {
      const Box shared = item.box.clipped(box);
      if (item.isText() && shared.height() > item.box.height() / 2) width += std::max(0.f, shared.width());
    }
    return width > kMinHighlightShare * box.width();
  });
  return 2 * filled > boxes.size();
}

std::vector<Box> findLevelBars(std::vector<Rectangle> rectangles) {
  const auto thickness = [](const Rectangle& one) { return one.box.height(); };
  std::ranges::sort(rectangles, {}, thickness);
  std::vector<Box> bars;
  for (auto first = rectangles.begin(); first != rectangles.end() && thickness(*first) <= kMaxThicknessPoints;) {
    const auto last =
        std::ranges::upper_bound(first, rectangles.end(), thickness(*first) + kTolerancePoints, {}, thickness);
    if (areBars({first, last}))
      std::transform(first, last, std::back_inserter(bars), [](auto& one) { return one.box; });
    first = last;
  }
  return bars;
}

}  // namespace

std::vector<Box> findBars(const Scene& scene) {
  std::vector<Rectangle> rectangles = findRectangles(scene);
  if (rectangles.size() < kMinBars) return {};
  joinAlongRows(rectangles);
  transpose(rectangles);
  joinAlongRows(rectangles);
  const std::vector<Box> upright = findLevelBars(rectangles);
  transpose(rectangles);

  std::vector<Box> bars = findLevelBars(std::move(rectangles));
  if (bars.size() * scene.items.size() <= kMaxComparisons && areHighlights(scene, bars)) bars.clear();
  std::ranges::transform(upright, std::back_inserter(bars), transposed);
  return bars;
}

}  // namespace pincer

#include "analysis/figure_bars.h"

#include <cmath>
#include <map>
#include <set>

namespace pincer {
namespace {

constexpr size_t kMinBars = 3;
constexpr float kThicknessTolerancePoints = 0.4f;
constexpr float kMaxThicknessPoints = 90;
// Of the rows, those with an end that no other row has.
constexpr float kMinUnevenShare = 0.5f;

Box transposed(const Box& box) { return {box.bottom, box.left, box.top, box.right}; }

// For level rectangles of one thickness. A row is one bar, or the parts of a stacked one.
bool isUneven(std::span<const Box> bars) {
  std::map<long, std::set<long>> rowsByEnd;
  std::set<long> rows;
  for (const Box& bar : bars) {
    const long row = std::lround(bar.bottom);
    rows.insert(row);
    for (const float end : {bar.left, bar.right}) rowsByEnd[std::lround(end)].insert(row);
  }
  std::set<long> unevenRows;
  bool hasBaseline = false;
  for (const auto& [end, rowsThere] : rowsByEnd) {
    if (rowsThere.size() == 1) unevenRows.insert(*rowsThere.begin());
    hasBaseline |= rowsThere.size() > 1;
  }
  if (!hasBaseline || unevenRows.size() < kMinUnevenShare * rows.size()) return false;
  return unevenRows.size() >= kMinBars || (unevenRows.size() > 1 && bars.size() > kMinBars);
}

std::vector<Box> findLevelBars(std::vector<Box> boxes) {
  std::erase_if(boxes, [](const Box& box) { return box.height() > kMaxThicknessPoints; });
  std::ranges::sort(boxes, {}, &Box::height);
  std::vector<Box> bars;
  for (auto first = boxes.begin(); first != boxes.end();) {
    const auto last = std::find_if(
        first, boxes.end(), [&](const Box& box) { return box.height() > first->height() + kThicknessTolerancePoints; });
    if (size_t(last - first) >= kMinBars && isUneven({first, last})) bars.insert(bars.end(), first, last);
    first = last;
  }
  return bars;
}

}  // namespace

std::vector<Box> findBars(std::span<const Box> rectangles) {
  std::vector<Box> turned;
  for (const Box& box : rectangles) turned.push_back(transposed(box));
  std::vector<Box> bars = findLevelBars({rectangles.begin(), rectangles.end()});
  for (const Box& bar : findLevelBars(std::move(turned))) bars.push_back(transposed(bar));
  return bars;
}

}  // namespace pincer

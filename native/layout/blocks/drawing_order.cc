#include "layout/blocks/drawing_order.h"

#include <cmath>

namespace pincer::layout {
namespace {

// A line that was drawn this few glyphs before the one above it is part of the same thing.
constexpr uint32_t kNearby = 8;
// Lines that overlap by this much are tangled, and by this much are no rows.
constexpr float kTangledEms = 0.2f;
constexpr float kOverlappingEms = 0.1f;
// Lines are rows if this share of their fragments were drawn out of turn,
constexpr float kMinJumpShare = 0.25f;
// or if less than this share overlap, are formulas, or are centred or wrapped. Wrapped ones count for more.
constexpr float kMaxTangledShare = 1 / 3.f;
constexpr float kWrappedWeight = 4 / 3.f;
// A drawn line ends where the text moves up or down this far, or drops this far and returns.
constexpr float kMaxDropEms = 1.8f;
constexpr float kMinNewLineEms = 0.8f;

// Lines whose drawing was interleaved: from `first`, with the glyphs from `begin` to `end`.
struct Tangle {
  size_t first;
  uint32_t begin;
  uint32_t end;
};

std::vector<Tangle> findTangles(Lines lines) {
  std::vector<Tangle> tangles;
  for (size_t index = 0; index < lines.size(); index++) {
    const auto [first, last] = std::ranges::minmax_element(lines[index].fragments, {}, &Fragment::order);
    Tangle tangle{index, first->order, last->order};
    while (!tangles.empty()) {
      const Tangle& above = tangles.back();
      const bool overlaps =
          lines[tangle.first].box.top > lines[tangle.first - 1].box.bottom + kTangledEms * lines[index].size;
      if (!overlaps && (above.end < tangle.begin || tangle.end + kNearby < above.begin)) break;
      tangle = {above.first, std::min(above.begin, tangle.begin), std::max(above.end, tangle.end)};
      tangles.pop_back();
    }
    tangles.push_back(tangle);
  }
  return tangles;
}

// A row is drawn at different times, as when a form is filled in, yet keeps to one baseline.
bool isRows(Lines lines, std::span<const Fragment> drawn) {
  size_t overlapping = 0, centred = 0, wrapped = 0, jumps = 0;
  for (size_t index = 1; index < lines.size(); index++) {
    overlapping += lines[index].box.top > lines[index - 1].box.bottom + kOverlappingEms * lines[index].size;
  }
  for (size_t index = 1; index < drawn.size(); index++) {
    const Fragment &last = drawn[index - 1], &next = drawn[index];
    jumps += last.words.data() + last.words.size() != next.words.data();
    centred += std::abs(last.box.center().x - next.box.center().x) < 1 && std::abs(last.box.left - next.box.left) > 1 &&
               !next.isNumeric();
    wrapped += last.isWordy() && next.box.top < last.baseline && next.box.left < last.box.right &&
               next.box.right > last.box.left && (next.startsLowerCase() || last.words.back().last == kLineEndHyphen);
  }
  const size_t formulas = std::ranges::count_if(
      drawn, [](const Fragment& part) { return std::ranges::any_of(part.words, &Word::mathematical); });
  return jumps > kMinJumpShare * drawn.size() ||
         (overlapping < kMaxTangledShare * lines.size() && formulas < kMaxTangledShare * drawn.size() &&
          centred + kWrappedWeight * wrapped < kMaxTangledShare * drawn.size());
}

// A line goes on for as long as the text moves forward at about its height.
void addLines(std::span<const Fragment> drawn, std::vector<Line>& lines) {
  for (auto first = drawn.begin(), next = first; first != drawn.end(); first = next) {
    auto anchor = first;
    for (++next; next != drawn.end(); ++next) {
      const float em = std::max(anchor->size, next->size);
      const float drop = anchor->baseline - next->baseline;
      const bool returns = next->box.left < next[-1].box.left - 2 * em || next->box.left < first->box.left + em / 2;
      if (std::abs(drop) > kMaxDropEms * em || (drop > kMinNewLineEms * em && returns)) break;
      if (next->box.width() > anchor->box.width()) anchor = next;
    }
    lines.emplace_back(std::vector(first, next));
  }
}

}  // namespace

std::vector<Line> followDrawingOrder(Lines lines, const Figures& figures) {
  const std::vector<Tangle> tangles = findTangles(lines);
  std::vector<Line> ordered;
  for (size_t index = 0; index < tangles.size(); index++) {
    const size_t end = index + 1 < tangles.size() ? tangles[index + 1].first : lines.size();
    const Lines part = lines.subspan(tangles[index].first, end - tangles[index].first);
    if (part.size() > 1) {
      std::vector<Fragment> drawn = fragmentsOf(part);
      std::ranges::sort(drawn, {}, &Fragment::order);
      if (!isRows(part, drawn) || figures.fill(boundsOf(part))) {
        addLines(drawn, ordered);
        continue;
      }
    }
    ordered.insert(ordered.end(), part.begin(), part.end());
  }
  return ordered;
}

}  // namespace pincer::layout

#include "analysis/nearby_text.h"

#include <algorithm>
#include <optional>

namespace pincer {
namespace {

constexpr size_t kMaxCaptionUnits = 120;
// How far from a field its caption may stand, in points. Dot leaders do not count.
constexpr float kReachLeft = 220;
constexpr float kReachRight = 24;
constexpr float kReachAbove = 16;

// Where the middle of a caption's nearest glyph may lie.
Box reachOf(const Box& box, Side side) {
  if (side == Side::Above) return {box.left - 4, box.top, box.right, box.top + kReachAbove};
  if (side == Side::Left) return {box.left - kReachLeft, box.bottom - 2, box.left, box.top + 2};
  return {box.right, box.bottom - 2, box.right + kReachRight, box.top + 2};
}

// Of two captions on one line above the box, the left one is nearer.
float distance(const Box& box, Point point, Side side) {
  if (side == Side::Above) return point.y - box.top + (point.x - box.left) / 100;
  return side == Side::Left ? box.left - point.x : point.x - box.right;
}

PointIndex indexCenters(const Glyphs& glyphs) {
  std::vector<PointIndex::Entry> centers;
  centers.reserve(glyphs.list.size());
  for (uint32_t index = 0; index < glyphs.list.size(); index++) {
    if (!isSpace(glyphs.list[index].code)) centers.push_back({glyphs.list[index].box.center(), index});
  }
  return PointIndex(centers);
}

// The last index of the phrase that holds `index`, walking by `step`.
size_t phraseEnd(const Glyphs& glyphs, size_t index, int step, const Box& field) {
  const std::vector<Glyph>& list = glyphs.list;
  size_t last = index;
  for (size_t next = index + step, taken = 0; next < list.size() && taken < kMaxCaptionUnits; next += step, taken++) {
    if (list[next].code == '\r' || list[next].code == '\n') break;
    if (isSpace(list[next].code)) continue;
    const float em = std::max(glyphs.styleOf(list[last]).size, 4.f);
    const bool crossesField = Box::between(list[last].box.center(), list[next].box.center()).touches(field.grown(-1));
    if (crossesField || !list[last].box.grown(1.2f * em).touches(list[next].box)) break;
    last = next;
  }
  return last;
}

}  // namespace

NearbyText::NearbyText(const Glyphs& glyphs) : glyphs_(glyphs), centers_(indexCenters(glyphs)) {}

std::u16string NearbyText::within(std::span<const Box> boxes, size_t maxUnits) const {
  std::vector<uint32_t> found;
  for (const Box& box : boxes) {
    if (found.size() > glyphs_.list.size()) break;  // The boxes repeat each other.
    centers_.forEachIn(box, [&](uint32_t index) { found.push_back(index); });
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::u16string text;
  for (size_t rank = 0; rank < found.size(); rank++) {
    if (text.size() >= maxUnits) return text + u'\u2026';
    if (rank > 0 && found[rank - 1] + 1 < found[rank]) text += ' ';
    if (const char16_t code = glyphs_.list[found[rank]].code; code != kLineEndHyphen) text += code;
  }
  return text;
}

std::u16string NearbyText::beside(const Box& box, Side side) const {
  std::optional<std::pair<float, uint32_t>> best;
  centers_.forEachIn(reachOf(box, side), [&](uint32_t index) {
    const Glyph& glyph = glyphs_.list[index];
    if (glyph.code == '.' || glyph.code == '_' || glyphs_.styleOf(glyph).hidden) return;
    const std::pair found{distance(box, glyph.box.center(), side), index};
    if (!best || found < *best) best = found;
  });
  if (!best) return {};
  const size_t nearest = best->second;
  const size_t last = side == Side::Left ? nearest : phraseEnd(glyphs_, nearest, 1, box);
  std::u16string text;
  for (size_t index = side == Side::Right ? nearest : phraseEnd(glyphs_, nearest, -1, box); index <= last; index++) {
    if (const char16_t code = glyphs_.list[index].code; code != kLineEndHyphen) text += code;
  }
  return text;
}

}  // namespace pincer

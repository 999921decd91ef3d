#include "analysis/nearby_text.h"

#include <algorithm>
#include <utility>

namespace pincer {
namespace {

constexpr size_t kLongestQuote = 300;
constexpr size_t kLongestCaption = 120;
// How far from a field its caption may stand, in points. Dot leaders do not count.
constexpr float kReachLeft = 220;
constexpr float kReachRight = 24;
constexpr float kReachAbove = 16;

// The distance from the box to a glyph on that side; negative if it is not there.
float distance(const Box& box, const Box& glyph, Side side) {
  const Point center = glyph.center();
  if (side == Side::Above) {
    const bool isOver =
        center.x >= box.left - 4 && center.x <= box.right && center.y > box.top && center.y < box.top + kReachAbove;
    return isOver ? center.y - box.top + (center.x - box.left + 4) / 100 : -1;
  }
  if (center.y < box.bottom - 2 || center.y > box.top + 2) return -1;
  const float gap = side == Side::Left ? box.left - center.x : center.x - box.right;
  return gap <= (side == Side::Left ? kReachLeft : kReachRight) ? gap : -1;
}

// The last index of the phrase that holds `index`, walking by `step`.
size_t phraseEnd(const Glyphs& glyphs, size_t index, int step, const Box& field) {
  const std::vector<Glyph>& list = glyphs.list;
  size_t last = index;
  for (size_t next = index + step, taken = 0; next < list.size() && taken < kLongestCaption; next += step, taken++) {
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

std::u16string textWithin(const Glyphs& glyphs, std::span<const Box> boxes) {
  std::u16string text;
  bool skipped = false;
  for (const Glyph& glyph : glyphs.list) {
    const auto holds = [&](const Box& box) { return box.contains(glyph.box.center()); };
    if (isSpace(glyph.code) || std::ranges::none_of(boxes, holds)) {
      skipped = true;
      continue;
    }
    if (text.size() >= kLongestQuote) return text + u'\u2026';
    if (std::exchange(skipped, false) && !text.empty()) text += ' ';
    text += glyph.code;
  }
  return text;
}

std::u16string textBeside(const Glyphs& glyphs, const Box& box, Side side) {
  const std::vector<Glyph>& list = glyphs.list;
  size_t nearest = list.size();
  float nearestDistance = 0;
  for (size_t index = 0; index < list.size(); index++) {
    const Glyph& glyph = list[index];
    if (isSpace(glyph.code) || glyph.code == '.' || glyph.code == '_' || glyphs.styleOf(glyph).hidden) continue;
    const float gap = distance(box, glyph.box, side);
    if (gap < 0 || (nearest < list.size() && gap >= nearestDistance)) continue;
    nearest = index;
    nearestDistance = gap;
  }
  if (nearest == list.size()) return {};
  std::u16string text;
  const size_t last = side == Side::Left ? nearest : phraseEnd(glyphs, nearest, 1, box);
  for (size_t index = side == Side::Right ? nearest : phraseEnd(glyphs, nearest, -1, box); index <= last; index++) {
    text += list[index].code;
  }
  return text;
}

}  // namespace pincer

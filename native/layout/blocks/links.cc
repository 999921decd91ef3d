#include "layout/blocks/links.h"

namespace pincer::layout {

std::vector<const Link*> findLinkedGlyphs(const Glyphs& glyphs, std::span<const Link> links) {
  if (links.empty()) return {};
  std::vector<const Link*> byTop;
  for (const Link& link : links) byTop.push_back(&link);
  const auto top = [](const Link* link) { return link->box.top; };
  std::ranges::stable_sort(byTop, {}, top);

  // Of the links whose top is above a glyph, only the nearest are tried, so the work stays near-linear.
  constexpr ptrdiff_t kLinksTried = 48;
  std::vector<const Link*> linked(glyphs.list.size());
  std::vector<const Link*> level;  // Those at the height of the last glyph.
  float height = 0;
  for (size_t index = 0; index < linked.size(); index++) {
    const Point center = glyphs.list[index].box.center();
    if (isSpace(glyphs.list[index].code)) continue;
    if (center.y != height) {
      height = center.y;
      const auto first = std::ranges::lower_bound(byTop, height, {}, top);
      level.assign(first, first + std::min(kLinksTried, byTop.end() - first));
      std::erase_if(level, [&](const Link* link) { return link->box.bottom > height; });
    }
    const auto found = std::ranges::find_if(level, [&](const Link* link) { return link->box.contains(center); });
    if (found != level.end()) linked[index] = *found;
  }
  return linked;
}

}  // namespace pincer::layout

#include "text/joints.h"

#include "text/characters.h"

namespace pincer {
namespace {

// In ems. A narrower object without ink is a joiner or the like, and no space.
constexpr float kMinTypedGap = 0.08f;
constexpr uint32_t kMaxMarksOnLetter = 4;

float along(Point point, Point direction) { return point.x * direction.x + point.y * direction.y; }

float endOf(const Box& box, Point direction) {
  return std::max(box.left * direction.x, box.right * direction.x) +
         std::max(box.bottom * direction.y, box.top * direction.y);
}

// Type 3 fonts have a scale of their own, so their nominal size may be far from what is drawn.
float emOf(float size, const Box& a, const Box& b) {
  const float side = std::max({a.width(), a.height(), b.width(), b.height()});
  return size > side / 4 && size < side * 5 ? size : side * 1.2f;
}

}  // namespace

Joint measureJoint(const Glyphs& glyphs, uint32_t last, uint32_t next) {
  const std::vector<Glyph>& list = glyphs.list;
  Joint joint{last, next, Separator::None};
  const Style& style = glyphs.styleOf(list[last]);
  const Style& nextStyle = glyphs.styleOf(list[next]);
  const Point direction = style.direction;
  const float em = emOf(std::max(style.size, nextStyle.size), list[last].box, list[next].box);
  joint.isMeasured = isSquareToPage(direction) && along(direction, nextStyle.direction) > 0.999f && em > 0;
  if (!joint.isMeasured) return joint;

  // A mark may stand anywhere over its letter, so the two are measured together.
  uint32_t base = last;
  float end = endOf(list[base].box, direction);
  while (base > 0 && last - base < kMaxMarksOnLetter && isCombiningMark(list[base].code)) {
    if (!list[--base].generated) end = std::max(end, endOf(list[base].box, direction));
  }
  const Point from = list[list[base].generated ? last : base].origin;
  const Point to = list[next].origin;
  joint.gap = (along(to, direction) - end) / em;
  joint.rise = along({to.x - from.x, to.y - from.y}, {-direction.y, direction.x}) / em;
  joint.isSameSize = std::abs(style.size - nextStyle.size) < 0.02f * style.size;
  return joint;
}

std::vector<Joint> findJoints(const Glyphs& glyphs) {
  const std::vector<Glyph>& list = glyphs.list;
  std::vector<Joint> joints;
  joints.reserve(list.size());
  uint32_t last = 0;
  while (last < list.size() && isSpace(list[last].code)) last++;
  for (uint32_t next = last + 1; next < list.size(); next++) {
    if (isSpace(list[next].code)) continue;
    if (next > last + 1 || !isSameGlyph(list[last], list[next])) {
      Joint& joint = joints.emplace_back(measureJoint(glyphs, last, next));
      joint.isTyped =
          list[last].style != list[next].style && glyphs.styleOf(list[next]).followsSpace && joint.gap > kMinTypedGap;
      for (uint32_t between = last + 1; between < next; between++) {
        joint.isTyped |= !list[between].generated;
        joint.separator =
            std::max(joint.separator, list[between].code == '\n' ? Separator::LineBreak : Separator::Space);
      }
    }
    last = next;
  }
  return joints;
}

void applyJoints(Glyphs& glyphs, std::span<const Joint> joints) {
  if (std::ranges::none_of(joints, &Joint::isRewritten)) return;
  const std::vector<Glyph>& list = glyphs.list;
  std::vector<Glyph> result;
  result.reserve(list.size());
  uint32_t copied = 0;
  for (const Joint& joint : joints) {
    if (!joint.isRewritten) continue;
    result.insert(result.end(), list.begin() + copied, list.begin() + joint.last + 1);
    for (copied = joint.last + 1; copied < joint.next; copied++) {
      if (!list[copied].generated && !isSpace(result.back().code)) result.push_back(list[copied]);
    }
    if (joint.separator == Separator::LineBreak) {
      result.insert(result.end(), {generatedGlyph('\r'), generatedGlyph('\n')});
    } else if (joint.separator == Separator::Space && !isSpace(result.back().code)) {
      result.push_back(generatedGlyph(' '));
    }
  }
  result.insert(result.end(), list.begin() + copied, list.end());
  glyphs.list = std::move(result);
}

Glyph generatedGlyph(char16_t code) {
  Glyph glyph;
  glyph.code = code;
  glyph.generated = true;
  return glyph;
}

}  // namespace pincer

#include "pdf/text/dropped_repeats.h"

#include <map>
#include <set>
#include <unordered_map>

#include "pdf/objects/page_objects.h"
#include "text/joints.h"

namespace pincer {
namespace {

// In ems. The narrowest glyphs of a font whose largest are smaller than this may fall within PDFium's 7%.
constexpr float kMaxSmallGlyphSide = 0.4f;
constexpr float kNegligibleSize = 1e-4f;
// PDFium compares a glyph with this many before it. Spaces and ligatures can put a few more between them here.
constexpr size_t kGlyphsCompared = 7;
constexpr size_t kGlyphsSearched = 4 * kGlyphsCompared;
// A glyph nearer to its twin than this share of its width is an overprint after all.
constexpr float kMinShiftOfWidth = 0.5f;

using Place = std::pair<float, float>;
Place placeOf(Point point) { return {point.x, point.y}; }

float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

bool drawsSmall(const CharList& chars, const FontUse& use) {
  bool hasOwnGlyph = false;
  for (const auto [begin, end] : use.runs) {
    for (int index = begin; index < end; index++) {
      // The characters of replacement text share out their object's box, and none is dropped.
      if (chars.isGenerated(index) || actualTextMark(chars.object(index))) continue;
      hasOwnGlyph = true;
      const Box ink = chars.inkBox(index);
      if (std::min(ink.width(), ink.height()) > kMaxSmallGlyphSide * chars.style(index).size) return false;
    }
  }
  return hasOwnGlyph;
}

// PDFium has placed the glyphs already, so a new size changes only what it takes for an overprint.
CharList readWithoutDropping(FPDF_PAGE page, const std::unordered_map<FPDF_PAGEOBJECT, float>& sizes) {
  for (const auto& [object, size] : sizes) FPDFTextObj_SetFontSize(object, kNegligibleSize);
  CharList whole(page);
  for (const auto& [object, size] : sizes) FPDFTextObj_SetFontSize(object, size);
  return whole;
}

}  // namespace

std::vector<DroppedRepeat> findDroppedRepeats(FPDF_PAGE page, const CharList& chars, std::span<const FontUse> fonts) {
  std::unordered_map<FPDF_PAGEOBJECT, float> sizes;
  std::set<FPDF_FONT> small;
  for (const FontUse& use : fonts) {
    if (use.isType3 && drawsSmall(chars, use)) small.insert(use.font);
  }
  if (small.empty()) return {};
  // An object of one glyph may have been dropped whole.
  forEachObject(page, [&](const PageObject& object) {
    float size = 0;
    if (!small.contains(FPDFTextObj_GetFont(object.handle))) return;
    if (FPDFTextObj_GetFontSize(object.handle, &size) && size > 0) sizes[object.handle] = size;
  });
  std::set<Place> kept;
  for (int index = 0; index < chars.size(); index++) {
    if (!chars.isGenerated(index)) kept.insert(placeOf(chars.origin(index)));
  }

  const CharList whole = readWithoutDropping(page, sizes);
  std::vector<DroppedRepeat> repeats;
  std::unordered_map<char32_t, Point> twins;
  Point after;
  for (int index = 0; index < whole.size(); index++) {
    if (whole.isGenerated(index)) continue;
    const Point origin = whole.origin(index);
    if (kept.contains(placeOf(origin))) {
      twins[whole.fullCode(index)] = after = origin;
    } else if (const auto twin = twins.find(whole.fullCode(index));
               twin != twins.end() && sizes.contains(whole.object(index))) {
      const bool isRestOfLigature = !repeats.empty() && placeOf(repeats.back().origin) == placeOf(origin);
      if (!isRestOfLigature) repeats.push_back({after, twin->second, origin});
    }
  }
  return repeats;
}

void restoreRepeats(Glyphs& glyphs, std::span<const DroppedRepeat> repeats) {
  std::multimap<Place, const DroppedRepeat*> pending;
  for (const DroppedRepeat& repeat : repeats) pending.emplace(placeOf(repeat.after), &repeat);
  const std::vector<Glyph>& list = glyphs.list;
  std::vector<Glyph> result;
  std::vector<bool> isRestored;
  for (size_t index = 0; index < list.size(); index++) {
    result.push_back(list[index]);
    if (list[index].generated || (index + 1 < list.size() && isSameGlyph(list[index], list[index + 1]))) continue;
    const auto [first, end] = pending.equal_range(placeOf(list[index].origin));
    for (auto each = first; each != end; ++each) {
      const auto& [after, twin, origin] = *each->second;
      const Point previous = each != first && placeOf(std::prev(each)->second->twin) == placeOf(twin)
                                 ? std::prev(each)->second->origin
                                 : twin;
      const Matrix shift{1, 0, 0, 1, origin.x - twin.x, origin.y - twin.y};
      for (size_t source = index - std::min(index, kGlyphsSearched); source <= index; source++) {
        Glyph copy = list[source];
        if (copy.generated || placeOf(copy.origin) != placeOf(twin)) continue;
        const float minShift = kMinShiftOfWidth * std::min(copy.box.width(), copy.box.height());
        if (std::min(distance(twin, origin), distance(previous, origin)) < minShift) continue;
        copy.origin = origin;
        copy.box = shift.apply(copy.box);
        isRestored.resize(result.size());
        isRestored.push_back(true);
        result.push_back(copy);
      }
    }
    pending.erase(first, end);
  }
  isRestored.resize(result.size());
  glyphs.list = std::move(result);

  std::vector<Joint> joints = findJoints(glyphs);
  for (Joint& joint : joints) {
    if ((isRestored[joint.last] || isRestored[joint.next]) && joint.runsOn()) joint.set(joint.separatorByGap());
  }
  applyJoints(glyphs, joints);
}

}  // namespace pincer

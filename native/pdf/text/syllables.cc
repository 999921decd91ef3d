#include "pdf/text/syllables.h"

#include <unordered_map>

#include "pdf/text/char_list.h"
#include "text/characters.h"

namespace pincer {
namespace {

// In ems. Anything larger is a phrase or a picture's description.
constexpr float kMaxSyllableSide = 5;
// In ems. A syllable's box is only that of its ink, so the gap after it includes a margin.
constexpr float kMinGapAfterInk = 0.23f;

struct Syllable {
  Box box;
  void* object = nullptr;  // The first drawn of those for which PDFium gave the text.
};

FPDF_PAGEOBJECTMARK markOf(const Style& style) {
  return style.object ? actualTextMark(static_cast<FPDF_PAGEOBJECT>(style.object)) : nullptr;
}

}  // namespace

void gatherSyllables(Glyphs& glyphs, std::span<const PageObject> objects) {
  std::unordered_map<void*, Style*> styles;
  for (Style& style : glyphs.styles) styles[style.object] = &style;
  std::unordered_map<FPDF_PAGEOBJECTMARK, Syllable> syllables;
  for (const PageObject& object : objects) {
    const FPDF_PAGEOBJECTMARK mark = actualTextMark(object.handle);
    if (!mark) continue;
    const Box box = object.bounds();
    Syllable& syllable = syllables.try_emplace(mark, Syllable{box}).first->second;
    syllable.box = syllable.box.joined(box);
    if (!syllable.object && styles.contains(object.handle)) syllable.object = object.handle;
  }

  std::vector<Glyph> kept;
  for (Glyph glyph : glyphs.list) {
    const Style& style = glyphs.styleOf(glyph);
    if (const auto found = syllables.find(markOf(style));
        found != syllables.end() && !isRightToLeftLetter(glyph.code)) {
      const auto& [box, object] = found->second;
      if (std::max(box.width(), box.height()) < kMaxSyllableSide * style.size) {
        if (style.object != object) continue;
        glyph.box = box.joined(Box::between(glyph.origin, glyph.origin));
      }
    }
    kept.push_back(glyph);
  }
  glyphs.list = std::move(kept);
}

void spaceSyllables(const Glyphs& glyphs, std::span<Joint> joints) {
  for (Joint& joint : joints) {
    const Glyph& last = glyphs.list[joint.last];
    const Glyph& next = glyphs.list[joint.next];
    if (!joint.isMeasured || std::abs(joint.rise) > kMaxRiseInLine || joint.gap < -2) continue;
    if (!joint.isSameSize || !(isSyllabic(last.code) || isSyllabic(next.code))) continue;
    const bool endsSyllable = markOf(glyphs.styleOf(last));
    const bool isParted = joint.isTyped || joint.gap > (endsSyllable ? kMinGapAfterInk : kMinWordGap);
    joint.set(isParted ? Separator::Space : Separator::None);
    // A repeat that was dropped may have left two.
    joint.isRewritten |= joint.next - joint.last > 2;
  }
}

}  // namespace pincer

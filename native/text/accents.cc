#include "text/accents.h"

#include <map>
#include <optional>

#include "text/characters.h"
#include "text/joints.h"

namespace pincer {
namespace {

// PDFium may put an accent after its word, or even after its line.
constexpr uint32_t kMaxGlyphsAway = 150;
constexpr uint32_t kMaxMarks = 4;
constexpr char16_t kVectorArrow = 0x20d7;
// In ems: an accent is raised to clear a capital.
constexpr float kMaxAccentRise = 0.5f;
constexpr float kMaxAccentDrop = 0.3f;

std::optional<uint32_t> findLetterUnder(const Glyphs& glyphs, uint32_t accent) {
  const std::vector<Glyph>& list = glyphs.list;
  if (isCombiningMark(list[accent].code) && accent > 0) {
    // It is in its place if it touches what comes before it, unless it has TeX's place squarely on the next letter.
    uint32_t before = accent - 1;
    while (before > 0 && accent - before < kMaxMarks && isCombiningMark(list[before].code)) before--;
    const bool leadsNext =
        list[accent].code < 0xe00 && accent + 1 < list.size() && isAccentOn(glyphs, accent, accent + 1);
    const bool isInPlace = list[before].box.touches(list[accent].box) || list[before].origin.x == list[accent].origin.x;
    if (isInPlace && !leadsNext && !list[before].generated) return std::nullopt;
  }
  for (uint32_t distance = 1; distance <= kMaxGlyphsAway; distance++) {
    for (const uint32_t letter : {accent + distance, accent - distance}) {
      if (letter < list.size() && isAccentOn(glyphs, accent, letter)) return letter;
    }
  }
  return std::nullopt;
}

void appendAccented(Glyph letter, std::u16string_view accents, std::vector<Glyph>& out) {
  if (letter.code == u'ı') letter.code = 'i';
  if (letter.code == u'ȷ') letter.code = 'j';
  for (const char16_t code : composed(letter.code + std::u16string(accents))) {
    letter.code = code;
    out.push_back(letter);
  }
}

}  // namespace

char16_t combiningFormOf(char16_t code) {
  constexpr std::u16string_view kSpacing = u"`´^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛";
  constexpr std::u16string_view kCombining =
      u"\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328";
  const bool isThaiOrLaoMark = isBetween(code, 0xe00, 0xeff) && isCombiningMark(code);
  if (isBetween(code, 0x300, 0x328) || code == kVectorArrow || isThaiOrLaoMark) return code;
  if (code < '^' || code > u'˝') return 0;
  const size_t place = kSpacing.find(code);
  return place == kSpacing.npos ? 0 : kCombining[place];
}

bool isAccentOn(const Glyphs& glyphs, uint32_t accent, uint32_t letter) {
  const Glyph& mark = glyphs.list[accent];
  const Glyph& base = glyphs.list[letter];
  if (!base.box.touches(mark.box) || !isLetter(base.code) || combiningFormOf(base.code)) return false;
  const Joint joint = measureJoint(glyphs, letter, accent);
  if (!joint.isMeasured || joint.rise > kMaxAccentRise || joint.rise < -kMaxAccentDrop) return false;
  const bool isAcross = glyphs.styleOf(base).direction.x * glyphs.styleOf(base).direction.x > 0.5f;
  const float offset = isAcross ? mark.box.center().x - base.box.center().x : mark.box.center().y - base.box.center().y;
  // Thai marks keep to their letter's right edge.
  const float maxOffset = mark.code >= 0xe00 ? 0.5f : 0.42f;
  return std::abs(offset) < maxOffset * (isAcross ? base.box.width() : base.box.height()) &&
         !(isCombiningMark(mark.code) && isSameGlyph(base, mark));
}

void attachAccents(Glyphs& glyphs) {
  const std::vector<Glyph>& list = glyphs.list;
  std::map<uint32_t, std::u16string> accentsOn;
  std::vector<bool> isMoved(list.size());
  for (uint32_t index = 0; index < list.size(); index++) {
    const char16_t combining = combiningFormOf(list[index].code);
    const std::optional<uint32_t> letter = combining ? findLetterUnder(glyphs, index) : std::nullopt;
    if (!letter) continue;
    accentsOn[*letter] += combining;
    isMoved[index] = true;
  }
  if (accentsOn.empty()) return;

  std::vector<Glyph> result;
  std::vector<uint32_t> vacated;  // Where in the result an accent stood.
  for (uint32_t index = 0; index < list.size(); index++) {
    if (isMoved[index]) {
      vacated.push_back(result.size());
    } else if (const auto accents = accentsOn.find(index); accents != accentsOn.end()) {
      std::u16string marks;
      const uint32_t letter = index;
      while (index + 1 < list.size() && isCombiningMark(list[index + 1].code) && !isMoved[index + 1])
        marks += list[++index].code;
      appendAccented(list[letter], marks + accents->second, result);
    } else {
      result.push_back(list[index]);
    }
  }
  while (result.back().generated) result.pop_back();
  glyphs.list = std::move(result);

  // PDFium measured its spaces and line breaks there from the accent.
  std::vector<Joint> joints = findJoints(glyphs);
  for (Joint& joint : joints) {
    const auto place = std::ranges::upper_bound(vacated, joint.last);
    if (place == vacated.end() || *place > joint.next) continue;
    joint.isRewritten = true;
    if (joint.runsOn()) joint.separator = joint.separatorByGap();
  }
  applyJoints(glyphs, joints);
}

}  // namespace pincer

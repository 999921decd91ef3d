#include "analysis/marks/scripts.h"

#include <cmath>

#include "text/characters.h"

namespace pincer::marks {
namespace {

// In ems of the base. Below the least share, the base is a drop capital or a display figure.
constexpr float kMinSizeShare = 0.42f;
constexpr float kMaxSizeShare = 0.9f;
constexpr float kMinRise = 0.15f;
constexpr float kMaxRise = 0.7f;
constexpr float kMinDrop = 0.07f;
constexpr float kMaxDrop = 0.45f;
constexpr float kMaxGap = 0.5f;
constexpr float kMinSpace = 0.2f;
constexpr float kMaxWidth = 6;
// Text of the base's own size is raised only if it is short, well up and touching.
constexpr float kMinFullSizeRise = 0.25f;
constexpr float kMaxFullSizeRise = 0.52f;
constexpr float kMaxFullSizeWidth = 2;
constexpr size_t kMaxLeadingGlyphs = 4;

bool isSmaller(const Phrase& phrase, const Phrase& base) { return phrase.size <= kMaxSizeShare * base.size; }

bool isOffset(const Phrase& phrase, const Phrase& base) {
  const float rise = base.heightOf(phrase.baseline);
  if (!base.isSizeKnown || phrase.size < kMinSizeShare * base.size || phrase.box.width() > kMaxWidth * base.size)
    return false;
  if (isSmaller(phrase, base))
    return (rise >= kMinRise && rise <= kMaxRise) || (-rise >= kMinDrop && -rise <= kMaxDrop);
  return phrase.size < 1.02f * base.size && rise >= kMinFullSizeRise && rise <= kMaxFullSizeRise &&
         phrase.box.width() < std::min(kMaxFullSizeWidth * base.size, base.box.width()) &&
         phrase.box.left > base.box.left && base.gapTo(phrase.box) < kMinSpace * base.size;
}

// Text on its left goes before text on its right, and then larger before smaller.
std::optional<Phrase> findBase(const Phrase& phrase, const UprightPage& page) {
  const float maxSize = std::min(page.maxSize, phrase.size / kMinSizeShare);
  if (!phrase.isSizeKnown || phrase.box.width() > kMaxWidth * maxSize) return {};
  const auto rank = [&](const Phrase& base) { return std::pair(base.box.left < phrase.box.left, base.size); };
  std::optional<Phrase> best;
  page.forEachPhrase({phrase.box.left - kMaxGap * maxSize, phrase.baseline - kMaxRise * maxSize,
                      phrase.box.right + kMaxGap * maxSize, phrase.baseline + kMaxDrop * maxSize},
                     [&](const Phrase& base) {
                       if (base.baseline == phrase.baseline || base.gapTo(phrase.box) > kMaxGap * base.size) return;
                       if (isOffset(phrase, base) && (!best || rank(base) > rank(*best))) best = base;
                     });
  return best;
}

// Signs that are raised by nature, and the "st" of "1st", mean the same on the line. `before` is 0 if
// nothing goes before the text.
bool changesMeaning(const std::u16string& text, char16_t before) {
  const auto tells = [](char16_t code) {
    return (isLetter(code) && !isAnyOf(code, u"ºª")) || isDigit(code) || isAnyOf(code, u"+-−–");
  };
  if (std::ranges::none_of(text, tells)) return false;
  constexpr std::u16string_view kOrdinalEndings[] = {u"st", u"nd", u"rd", u"th", u"ST",
                                                     u"ND", u"RD", u"TH", u"er", u"ème"};
  const bool isBullet = before == 0 && text == u"o";
  return !isBullet && text != u"TM" && text != u"SM" && !(isDigit(before) && std::ranges::count(kOrdinalEndings, text));
}

class ScriptMarker {
 public:
  ScriptMarker(const Script& script, GlyphEditor& editor) : run_(script.phrase), base_(script.base), editor_(editor) {
    glyphs_ = editor.find(lineOf(run_, run_.box.grown(0.1f * run_.size)));
    std::erase_if(glyphs_, [&](uint32_t index) { return std::abs(editor.sizeOf(index) / run_.size - 1) > 0.03f; });
  }

  void mark() {
    if (glyphs_.empty() || !editor_.isContiguous(glyphs_) || liesOverBase()) return;
    const uint32_t first = glyphs_.front();
    const uint32_t last = glyphs_.back();
    const auto [left, right] = editor_.neighboursOf(lineOf(base_, run_.box), (kMaxGap + 0.6f) * base_.size);
    const auto previous = editor_.nextInk(first, -1);
    const bool followsScript = previous && isScript(*previous) && gapBetween(*previous, first) < kMaxGap &&
                               std::abs(base_.heightOf(editor_.baselineOf(*previous))) <= kMaxRise;
    const bool isRaised = run_.baseline > base_.baseline;
    const bool follows = followsScript || (left && gapBetween(*left, first) < kMaxGap);
    const bool leads = right && isRaised && isSmaller(run_, base_) && glyphs_.size() <= kMaxLeadingGlyphs;
    if (!(follows || leads) || std::ranges::any_of(text(), isWide)) return;
    const char16_t before = left && follows ? editor_[*left].code : 0;
    if (changesMeaning(text(), before)) {
      for (uint32_t index = first; index <= last; index++) editor_[index].marks |= isRaised ? kSuper : kSub;
    } else if (!isDigit(before) || !isLetter(editor_[first].code)) {
      return;  // An ordinal's ending is still joined to its number.
    }
    if (left && isRightToLeftLetter(editor_[*left].code)) return;
    if (right && isRightToLeftLetter(editor_[*right].code)) return;
    if (follows && !followsScript && previous != left) return editor_.moveAfter(first, last, *left, false);
    if (!follows && editor_.nextInk(last, 1) != right && isNoteMark(*right))
      return editor_.moveBefore(first, last, *right);
    if (follows) joinIfInRow(*previous, first);
    if (const auto next = editor_.nextInk(last, 1); next && continuesLine(last, *next)) joinIfInRow(last, *next);
  }

 private:
  static Box lineOf(const Phrase& phrase, const Box& span) {
    return {span.left, phrase.baseline - 0.05f * phrase.size, span.right, phrase.baseline + 0.05f * phrase.size};
  }

  bool isScript(uint32_t index) const { return editor_[index].marks & (kSuper | kSub); }

  // In ems.
  float gapBetween(uint32_t first, uint32_t second) const {
    return (editor_.boxOf(second).left - editor_.boxOf(first).right) / base_.size;
  }

  // As an accent, a limit of a sum or a label on a map does.
  bool liesOverBase() const { return !editor_.find(lineOf(base_, run_.box)).empty(); }

  // It starts a line of prose, and is not the numerator or the index of something.
  bool isNoteMark(uint32_t right) const {
    const Box line = lineOf(base_, editor_.boxOf(right));
    return base_.box.width() > kMaxWidth * base_.size && !editor_.neighboursOf(line, 3 * base_.size).left;
  }

  bool continuesLine(uint32_t last, uint32_t next) const {
    return std::abs(base_.heightOf(editor_.baselineOf(next))) < 0.1f && gapBetween(last, next) > -kMaxGap;
  }

  void joinIfInRow(uint32_t first, uint32_t second) {
    const float gap = gapBetween(first, second);
    // Word processors leave room after a script, and a line break there is PDFium's guess.
    const bool wasSpaced = first + 1 < second && !editor_[first + 1].generated;
    editor_.join(first, second, gap >= kMinSpace || (wasSpaced && gap > 0));
  }

  std::u16string text() const {
    std::u16string text;
    for (const uint32_t index : glyphs_) text += editor_[index].code;
    return text;
  }

  const Phrase& run_;
  const Phrase& base_;
  GlyphEditor& editor_;
  std::vector<uint32_t> glyphs_;
};

}  // namespace

std::vector<Script> findScripts(const UprightPage& page) {
  std::vector<Script> scripts;
  const Script* last = nullptr;  // If the phrase before was one.
  for (const Phrase& phrase : page.phrases) {
    // The later parts of a long exponent are far from its base.
    const bool continues = last && isSmaller(phrase, last->base) && isOffset(phrase, last->base) &&
                           last->phrase.gapTo(phrase.box) < kMinSpace * last->base.size;
    const std::optional<Phrase> base = continues ? last->base : findBase(phrase, page);
    last = base ? &scripts.emplace_back(Script{phrase, *base}) : nullptr;
  }
  return scripts;
}

void markScripts(std::span<const Script> scripts, GlyphEditor& editor) {
  for (const Script& script : scripts) ScriptMarker(script, editor).mark();
}

}  // namespace pincer::marks

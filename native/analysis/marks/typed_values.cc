#include "analysis/marks/typed_values.h"

#include "text/characters.h"

namespace pincer::marks {
namespace {

constexpr size_t kMaxValueUnits = 300;
constexpr float kMaxLabelPoints = 300;
// Each is compared with every part of the page.
constexpr size_t kMaxValues = 1000;
constexpr size_t kMaxLateValues = 200;
constexpr float kMaxLateLabelEms = 12;
constexpr float kMaxRiseEms = 0.5f;
constexpr size_t kMinBlankGlyphs = 2;
constexpr float kLetterEms = 0.5f;
// A text box may be far taller than its first line.
constexpr float kMaxLinePoints = 22;

bool isFiller(char16_t code) { return isAnyOf(code, u"_.…"); }

std::u16string toOneLine(std::u16string_view text) {
  std::u16string line;
  for (const char16_t code : text) {
    if (!isSpace(code)) {
      line += code < ' ' || code >= 0xfffe ? kUnknownCharacter : code;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

bool standsOnRule(const Box& line, const UprightPage& page) {
  const float y = line.bottom;
  const Box foot{line.left, y - 0.5f * line.height(), line.right, y + 0.5f * line.height()};
  return std::ranges::any_of(page.parts, [&](const Part& part) {
    return part.kind == Part::Kind::Level && part.box.touches(foot) && part.box.clipped(foot).width() > line.height();
  });
}

// A printed blank is wider than what is typed on it.
void removeBlank(std::span<const uint32_t> covered, GlyphEditor& editor, Box& area) {
  uint32_t ends[] = {covered.front(), covered.back()};
  const char16_t filler = editor[ends[0]].code;
  for (const int step : {-1, 1}) {
    uint32_t& end = ends[step > 0];
    while (editor.nextInk(end, step) == end + step && editor[end + step].code == filler) end += step;
  }
  for (uint32_t index = ends[0]; index <= ends[1]; index++) {
    if (!isFiller(editor[index].code) && !isSpace(editor[index].code)) return;
  }
  area.left = std::max(area.left, editor.boxOf(ends[0]).left);
  editor.remove(ends[0], ends[1]);
}

bool write(const std::u16string& value, const Box& box, const UprightPage& page, GlyphEditor& editor) {
  const float height = std::min(box.height(), kMaxLinePoints);
  Box line{box.left, box.top - height, std::min(box.right, box.left + kLetterEms * height * value.size()), box.top};
  const bool isOnRule = standsOnRule(line, page);
  line.bottom -= 0.2f * height;
  line.top -= 0.35f * height;
  const std::vector<uint32_t> covered = editor.find({line.left + 2, line.bottom, line.right, line.top});
  if (!std::ranges::all_of(covered, [&](uint32_t index) { return isFiller(editor[index].code); })) return false;
  const auto label = editor.neighboursOf(line, kMaxLabelPoints).left;
  const bool isAsked = label && isAnyOf(editor[*label].code, u":：?$£€");
  if (!isOnRule && !isAsked && covered.empty()) return false;

  if (label) {
    if (!covered.empty()) removeBlank(covered, editor, line);
    const auto neighbours = editor.neighboursOf(line, kMaxLabelPoints);
    if (neighbours.left) {
      editor.write(value, line, {neighbours.left, {}});
      return true;
    }
  }
  // A box's label may be printed in its top corner.
  const auto above = editor.find({box.left - height, line.top, box.left + 2 * height, box.top + height});
  if (above.empty()) return false;
  editor.writeLine(value, {line.left, line.bottom, line.right, box.top}, above.back());
  return true;
}

// A blank starts after its label, whereas a table's rule goes on under it.
bool fillsBlank(const Phrase& value, const Phrase& label, const UprightPage& page) {
  const Box foot{value.box.left, value.baseline - 0.6f * value.size, value.box.left + value.size, value.baseline};
  return std::ranges::any_of(page.parts, [&](const Part& part) {
    return part.kind == Part::Kind::Level && part.box.touches(foot) && part.box.left > label.box.right - label.size &&
           part.box.width() > value.box.width() + value.size;
  });
}

}  // namespace

std::vector<Phrase> findLateValues(const UprightPage& page) {
  std::vector<Phrase> values;
  size_t tried = 0;
  float lowest = page.bounds.top;
  for (size_t index = 1; index < page.phrases.size() && tried < kMaxLateValues; index++) {
    const Phrase& phrase = page.phrases[index];
    lowest = std::min(lowest, page.phrases[index - 1].baseline);
    if (phrase.baseline < lowest - kMaxRiseEms * phrase.size) continue;
    std::optional<Phrase> label;
    const float rise = kMaxRiseEms * phrase.size;
    page.forEachPhrase({phrase.box.left - kMaxLateLabelEms * phrase.size, phrase.baseline - rise, phrase.box.left,
                        phrase.baseline + rise / 2},
                       [&](const Phrase& other) {
                         if (other.item < phrase.item && (!label || other.box.right > label->box.right)) label = other;
                       });
    if (!label || label->item == page.phrases[index - 1].item) continue;
    const bool liesOnLabel = label->box.right > phrase.box.left + 2 * phrase.size;
    tried += !liesOnLabel && !page.parts.empty();
    if (liesOnLabel || fillsBlank(phrase, *label, page)) values.push_back(phrase);
  }
  return values;
}

void placeLateValues(std::span<const Phrase> values, GlyphEditor& editor) {
  for (const Phrase& value : values) {
    const float rise = kMaxRiseEms * value.size;
    Box line{value.box.left, value.baseline - rise, value.box.right, value.baseline + rise / 2};
    std::vector<uint32_t> typed = editor.find(line);
    const auto blankEnd = std::ranges::find_if_not(typed, [&](uint32_t index) { return isFiller(editor[index].code); });
    const std::vector<uint32_t> blank(typed.begin(), blankEnd);
    typed.erase(typed.begin(), blankEnd);
    if (typed.empty() || !editor.isContiguous(typed)) continue;
    const auto label = editor.neighboursOf(line, kMaxLabelPoints).left;
    const bool isPrintedBlank = blank.size() >= kMinBlankGlyphs && editor[blank[0]].code == '_';
    if (!label || !(isPrintedBlank || (blank.empty() && isAnyOf(editor[*label].code, u":：")))) continue;
    if (editor.nextInk(*label, 1) == typed.front()) continue;
    if (isPrintedBlank) removeBlank(blank, editor, line);
    const uint32_t anchor = editor.neighboursOf(line, kMaxLabelPoints).left.value_or(*label);
    editor.moveAfter(typed.front(), typed.back(), anchor, true);
  }
}

void writeTypedValues(std::vector<Comment>& comments, const UprightPage& page, GlyphEditor& editor) {
  size_t tried = 0;
  std::erase_if(comments, [&](const Comment& comment) {
    const std::u16string value = toOneLine(comment.typed);
    if (value.empty() || value.size() > kMaxValueUnits || tried++ >= kMaxValues) return false;
    // One that says more than it shows stays a comment too.
    return write(value, page.upright(comment.box), page, editor) && value == toOneLine(comment.text);
  });
}

}  // namespace pincer::marks

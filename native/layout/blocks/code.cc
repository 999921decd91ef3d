#include "layout/blocks/code.h"

#include <cmath>

#include "layout/blocks/text_builder.h"
#include "layout/characters.h"

namespace pincer::layout {
namespace {

// A page is typewritten if this share of its words are monospaced, with fewer of code's signs to a word than this.
constexpr float kMinTypewrittenShare = 0.8f;
constexpr float kMaxSignsPerWord = 0.08f;
// Code's usual pitch is this quantile of its pitches, and this many times that leaves a blank line.
constexpr float kPitchQuantile = 0.2f;
constexpr float kBlankLineRatio = 1.6f;
// No character is narrower.
constexpr float kMinAdvanceEms = 0.4f;

}  // namespace

bool isCode(const Line& line) {
  bool hasCode = false;
  for (const Fragment& fragment : line.fragments) {
    for (const Word& word : fragment.words) {
      const bool isLineNumber = &word == &line.firstWord() && word.kind == WordKind::Number && !word.enumerator;
      if (!word.face.monospace && !isLineNumber) return false;
      hasCode |= word.face.monospace && !isLineNumber;
    }
  }
  return hasCode && line.firstWord().face.headingLevel == 0;
}

bool isTypewritten(Words words, const Glyphs& glyphs) {
  const size_t monospaced = std::ranges::count_if(words, [](const Word& word) { return word.face.monospace; });
  if (monospaced < kMinTypewrittenShare * words.size()) return false;
  const auto isPunctuation = [](char16_t code) { return isAnyOf(code, u"{}[]=<>;#\\"); };
  return std::ranges::count_if(glyphs.list, isPunctuation, &Glyph::code) < kMaxSignsPerWord * words.size();
}

MarkedText writeCode(std::span<const Line* const> lines, const Glyphs& glyphs) {
  constexpr float kMaxSpaces = 80;
  float left = lines[0]->box.left;
  std::vector<float> pitches;
  for (size_t index = 1; index < lines.size(); index++) {
    left = std::min(left, lines[index]->box.left);
    pitches.push_back(lines[index - 1]->baseline - lines[index]->baseline);
  }
  const float pitch = quantile(pitches, kPitchQuantile, 0);

  const TextSource source{glyphs, {}};
  TextBuilder text(source);
  for (size_t index = 0; index < lines.size(); index++) {
    const Line& line = *lines[index];
    const float advance = std::max(kMinAdvanceEms * line.size, line.lastWord().box.width() / line.lastWord().length());
    const auto spaces = [&](float width, float min) {
      return std::u16string(std::clamp(std::round(width / advance), min, kMaxSpaces), ' ');
    };
    if (index > 0) text.breakLine(pitches[index - 1] > kBlankLineRatio * pitch ? u"\n\n" : u"\n");
    text.breakLine(spaces(line.box.left - left, 0));
    float right = line.box.left;
    for (const Fragment& fragment : line.fragments) {
      for (const Word& word : fragment.words) {
        text.add(word, spaces(word.box.left - right, 1));
        right = word.box.right;
      }
    }
  }
  return text.finish();
}

}  // namespace pincer::layout

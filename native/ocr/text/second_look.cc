#include "ocr/text/second_look.h"

#include <functional>

#include "ocr/text/numbers.h"
#include "text/characters.h"

namespace pincer::ocr {
namespace {

constexpr size_t kMaxShortBlobs = 14;
constexpr float kMinSureProbability = 0.9f;
// Pictures give thousands of short lines, which no cut makes legible.
constexpr size_t kMaxSecondLooks = 200;
// In units of doubt.
constexpr float kMaxLatinDoubt = 0.06f;
constexpr float kMaxNumberDoubt = 0.25f;
constexpr float kFalseSignCost = 0.1f;
constexpr float kMinOtherScriptDoubt = 0.12f;

float costOf(const Line& line, const LineText& text) {
  return doubtOf(text) + (findFalseSign(line, text) ? kFalseSignCost : 0);
}

void reread(std::span<const Line> lines, std::span<LineText> texts, const std::function<bool(size_t)>& isWanted,
            const std::function<std::vector<LineText>(std::span<const Line>)>& read,
            const std::function<bool(const Line&, const LineText& first, const LineText& second)>& isSecondBetter) {
  std::vector<size_t> places;
  std::vector<Line> wanted;
  for (size_t index = 0; index < lines.size(); index++) {
    if (!isWanted(index)) continue;
    places.push_back(index);
    wanted.push_back(lines[index]);
  }
  std::vector<LineText> seconds = read(wanted);
  for (size_t at = 0; at < places.size(); at++) {
    if (isSecondBetter(wanted[at], texts[places[at]], seconds[at])) texts[places[at]] = std::move(seconds[at]);
  }
}

}  // namespace

std::vector<LineText> readLinesClosely(const Model& model, const Grey& darkness, std::span<const Line> lines) {
  const Framing usual = usualFraming(model);
  std::vector<LineText> texts = readLines(model, darkness, lines, usual);
  for (const Framing framing : {Framing{usual.above + 0.15f, usual.below + 0.1f, 0.3f, 1.15f * usual.squeeze},
                                Framing{usual.above - 0.1f, usual.below - 0.15f, 0.2f, usual.squeeze}}) {
    size_t count = 0;
    const auto isInDoubt = [&](size_t index) {
      const auto isUnsure = [](const Letter& letter) { return letter.probability < kMinSureProbability; };
      return lines[index].blobs.size() <= kMaxShortBlobs &&
             (texts[index].empty() || findFalseSign(lines[index], texts[index]) ||
              std::ranges::any_of(texts[index], isUnsure)) &&
             count++ < kMaxSecondLooks;
    };
    reread(
        lines, texts, isInDoubt, [&](auto wanted) { return readLines(model, darkness, wanted, framing); },
        [](const Line& line, const LineText& first, const LineText& second) {
          return costOf(line, second) < costOf(line, first);
        });
  }
  return texts;
}

void rereadLatin(const Model& latin, const Grey& darkness, std::span<const Line> lines, std::span<LineText> texts) {
  const auto isNumeric = [](const LineText& text) {
    const auto isLatinOrSign = [](const Letter& letter) { return letter.text[0] < 0x80 || !isLetter(letter.text[0]); };
    return std::ranges::any_of(text, &Letter::isDigit) && std::ranges::all_of(text, isLatinOrSign);
  };
  reread(
      lines, texts,
      [&](size_t index) {
        return isNumeric(texts[index]) || (lines[index].looksPrinted() && doubtOf(texts[index]) > kMinOtherScriptDoubt);
      },
      [&](auto wanted) { return readLinesClosely(latin, darkness, wanted); },
      [&](const Line&, const LineText& first, const LineText& second) {
        return doubtOf(second) < (isNumeric(first) && isNumeric(second) ? kMaxNumberDoubt : kMaxLatinDoubt);
      });
}

}  // namespace pincer::ocr

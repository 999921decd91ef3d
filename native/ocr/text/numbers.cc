#include "ocr/text/numbers.h"

#include <utility>

#include "text/glyph.h"

namespace pincer::ocr {
namespace {

// In heights of the line.
constexpr float kMinDigitHeight = 0.6f;
constexpr float kMinPointSize = 0.07f;
constexpr float kMaxPointTop = 0.35f;
constexpr float kMaxPointDrop = 0.08f;
constexpr float kMinCommaDrop = 0.14f;
constexpr float kMinSpace = 0.35f;
constexpr float kMinMinusWidth = 0.25f;

// An 8 with no loop is a 3, unless it is too small for its loops to show.
constexpr float kMinLoopPixels = 14;
constexpr float kMaxFalseEightProbability = 0.96f;
constexpr float kMinSureProbability = 0.9f;
constexpr float kMaxFalseSignProbability = 0.97f;

enum class Shape { Tall, Point, Comma, PointOrComma, Minus, Other };

Shape shapeOf(const Rect& box, const Line& line) {
  const float baseline = line.baselineAt(box.middleX());
  const float top = (baseline - box.top) / line.height, drop = (box.bottom - baseline) / line.height;
  if (box.height() >= kMinDigitHeight * line.height) return Shape::Tall;
  if (box.width() >= kMinMinusWidth * line.height && 2 * box.width() >= 3 * box.height() && drop < -0.15f &&
      top < 0.7f) {
    return Shape::Minus;
  }
  if (top > kMaxPointTop || top <= 0 || drop < -kMaxPointDrop - 1 / line.height ||
      std::min(box.width(), box.height()) < kMinPointSize * line.height) {
    return Shape::Other;
  }
  if (drop >= kMinCommaDrop && 2 * box.height() >= 3 * box.width()) return Shape::Comma;
  return drop <= kMaxPointDrop && box.height() <= box.width() + 1 ? Shape::Point : Shape::PointOrComma;
}

bool isOneOf(const Letter& letter, std::u16string_view codes) { return codes.find(letter.text) != codes.npos; }

// Walks the word's letters and blobs together. Gives nothing unless each blob is one whole character.
std::optional<LineText> matchToBlobs(std::span<const Letter> word, const Line& line) {
  LineText matched;
  auto next = word.begin();
  int inkEnd = 0;
  for (size_t index = 0; index < line.blobs.size(); index++) {
    const Rect& box = line.blobs[index].box;
    if (box.middleX() < word.front().left) continue;
    // The three blobs of a percent sign end the number.
    if (box.middleX() > word.back().right ||
        (next != word.end() && next->text == u"%" && shapeOf(box, line) == Shape::Tall))
      break;
    const Shape shape = shapeOf(box, line);
    const bool standsClear = box.left + 1 >= std::exchange(inkEnd, std::max(inkEnd, box.right));
    const auto add = [&](std::u16string text, float probability) {
      matched.push_back({std::move(text), float(box.left), float(box.right), probability});
    };
    const auto nextIs = [&](std::u16string_view codes) { return next != word.end() && isOneOf(*next, codes); };
    if (shape == Shape::Other || !standsClear) return std::nullopt;
    if (shape == Shape::Tall || (shape == Shape::Minus && nextIs(u"-—"))) {
      if (shape == Shape::Tall && !nextIs(u"0123456789()$€£/")) return std::nullopt;
      add(next->text, next->probability);
      next++;
    } else if (shape == Shape::Minus) {
      if (!matched.empty()) return std::nullopt;
      add(u"-", 1);
    } else if (nextIs(u".,")) {
      const bool isOpen = shape != Shape::PointOrComma && next->probability < kMinSureProbability;
      add(!isOpen ? next->text : shape == Shape::Point ? u"." : u",", next->probability);
      next++;
    } else if (!matched.empty() && matched.back().isDigit() && next != word.end() && next->isDigit()) {
      // A piece that broke off a digit lies close to it.
      if (box.left <= matched.back().right || index + 1 == line.blobs.size() ||
          box.right >= line.blobs[index + 1].box.left)
        return std::nullopt;
      add(shape == Shape::Comma ? u"," : u".", shape == Shape::PointOrComma ? 0.5f : 1);
    }
  }
  if (next != word.end() && next->text != u"%") return std::nullopt;
  matched.insert(matched.end(), next, word.end());
  return matched;
}

void correctOpenEights(ReadLine& read) {
  const Line& line = read.line;
  LineText& text = read.text;
  for (Letter& letter : text) {
    if (letter.text != u"8" || letter.probability > kMaxFalseEightProbability || line.height < kMinLoopPixels) continue;
    const auto isUnder = [&](const Blob& blob) { return blob.box.right > letter.left && blob.box.left < letter.right; };
    const auto hasLoop = [&](const Blob& blob) { return isUnder(blob) && blob.holeCount > 0; };
    if (std::ranges::none_of(line.blobs, hasLoop)) letter.text[0] = '3';
  }
}

// A decimal point may be read as a space.
void closeGapsInNumbers(ReadLine& read) {
  const Line& line = read.line;
  LineText& text = read.text;
  for (size_t index = 1; index + 1 < text.size(); index++) {
    const Letter& space = text[index];
    if (!space.isSpace() || !text[index - 1].isDigit() || !text[index + 1].isDigit()) continue;
    const auto isPointBeside = [&](const Blob& blob) {
      return (blob.box.right == space.left || blob.box.left == space.right) && shapeOf(blob.box, line) == Shape::Point;
    };
    if (space.right - space.left < kMinSpace * line.height && std::ranges::any_of(line.blobs, isPointBeside)) {
      text.erase(text.begin() + index);
    }
  }
}

}  // namespace

std::optional<size_t> findFalseSign(const Line& line, const LineText& text) {
  for (size_t index = 0; index + 1 < text.size(); index++) {
    const Letter& letter = text[index];
    if (!isOneOf(letter, u"$§") || letter.probability > kMaxFalseSignProbability || !text[index + 1].isDigit())
      continue;
    const auto sign =
        std::ranges::find_if(line.blobs, [&](const Blob& blob) { return blob.box.middleX() >= letter.left; });
    if (line.blobs.end() - sign < 2 || shapeOf(sign->box, line) != Shape::Tall) continue;
    if (sign->box.height() <= sign[1].box.height() && sign->box.bottom <= sign[1].box.bottom) return index;
  }
  return std::nullopt;
}

void checkNumbers(ReadLine& read) {
  if (const auto sign = findFalseSign(read.line, read.text))
    read.text[*sign].text = std::u16string(1, kUnknownCharacter);
  correctOpenEights(read);
  closeGapsInNumbers(read);
  LineText checked;
  for (auto first = read.text.begin(); first != read.text.end();) {
    const auto end = std::find_if(first + 1, read.text.end(),
                                  [&](const Letter& letter) { return letter.isSpace() || first->isSpace(); });
    const std::span<const Letter> word(first, end);
    const auto matched = std::ranges::any_of(word, &Letter::isDigit) ? matchToBlobs(word, read.line) : std::nullopt;
    std::ranges::copy(matched ? std::span(*matched) : word, std::back_inserter(checked));
    first = end;
  }
  read.text = std::move(checked);
}

}  // namespace pincer::ocr

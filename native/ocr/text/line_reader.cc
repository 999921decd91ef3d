#include "ocr/text/line_reader.h"

#include <cmath>

#include "image/resample.h"
#include "text/characters.h"

namespace pincer::ocr {
namespace {

constexpr size_t kMinSteps = 2;
// An alphabet this large is of Han characters or of Hangul, which fill their line's height.
constexpr size_t kMinSquareScriptNodes = 1000;

Rect frameOf(const Line& line, Framing framing) {
  const auto whole = [](float value) { return static_cast<int>(std::lround(value)); };
  const int side = whole(framing.beside * line.height);
  return {line.box.left - side, whole(line.baseline - (1 + framing.above) * line.height), line.box.right + side,
          whole(line.baseline + framing.below * line.height)};
}

// Made level, in strips that each move by whole pixels.
Grey cutOut(const Grey& darkness, const Line& line, const Rect& frame) {
  constexpr int kStripWidth = 32;
  Grey cut(frame.width(), frame.height());
  const int end = std::min(frame.right, darkness.width);
  for (int x = std::max(frame.left, 0); x < end; x += kStripWidth) {
    const int top = frame.top + std::lround(line.baselineAt(x + kStripWidth / 2) - line.baseline);
    for (int y = std::max(top, 0); y < std::min(top + cut.height, darkness.height); y++) {
      std::copy_n(darkness.row(y) + x, std::min(kStripWidth, end - x), cut.row(y - top) + (x - frame.left));
    }
  }
  return cut;
}

LineImage toLineImage(const Grey& cut, size_t steps, uint32_t height) {
  constexpr int kMinRange = 20;
  const uint32_t width = steps * kWindow;
  const int paper = cut.quantile(cut.bounds(), 0.4f);
  const float range = std::max(kMinRange, cut.quantile(cut.bounds(), 0.96f) - paper);
  std::array<float, 256> levels;
  for (int dark = 0; dark < 256; dark++) levels[dark] = std::clamp(1 - 2 * (dark - paper) / range, -1.f, 1.f);

  LineImage image{steps, std::vector<float>((width + 2) * (height + 2), 1)};
  const RowSource rows{uint32_t(cut.width), uint32_t(cut.height), 1, false, [&](uint32_t y) { return cut.row(y); }};
  Resampler resampler(rows, width, height, {0, 0, width, height});
  for (uint32_t y = 0; y < height; y++) {
    std::ranges::transform(std::span(resampler.nextRow().data, width), &image.pixels[(y + 1) * image.stride() + 1],
                           [&](uint8_t dark) { return levels[dark]; });
  }
  return image;
}

struct Gap {
  float left;
  float right;
};

// The widest gap between the line's blobs that reaches in between two places. If there is none, their middle.
Gap findGap(const Line& line, float from, float to) {
  Gap best{(from + to) / 2, (from + to) / 2};
  float inkEnd = line.box.left;
  for (const Blob& blob : line.blobs) {
    if (inkEnd > to) break;
    if (blob.box.left > from && blob.box.left - inkEnd > best.right - best.left) best = {inkEnd, float(blob.box.left)};
    inkEnd = std::max<float>(inkEnd, blob.box.right);
  }
  return best;
}

// The network now and then runs two words together. Lines with spaced-out letters have many such gaps, and are left.
void addMissingSpaces(const Line& line, LineText& text) {
  constexpr float kMinSpace = 0.42f;  // In heights of the line.
  constexpr char16_t kFirstUnspacedScript = 0x590;
  const auto isPlain = [](const Letter& letter) {
    return letter.isDigit() || (isLetter(letter.text[0]) && letter.text[0] < kFirstUnspacedScript) ||
           letter.text == u"№";
  };
  std::vector<size_t> places;
  for (size_t index = 1; index < text.size(); index++) {
    const Letter &last = text[index - 1], &next = text[index];
    if (!isPlain(last) || !isPlain(next) || (last.isDigit() && next.isDigit())) continue;
    if (next.left - last.left < 2 * kMinSpace * line.height) continue;
    const Gap gap = findGap(line, last.left, next.left);
    if (gap.left >= last.left && gap.right - gap.left >= kMinSpace * line.height) places.push_back(index);
  }
  if (places.size() > 1 + text.size() / 30) return;
  for (; !places.empty(); places.pop_back()) text.insert(text.begin() + places.back(), {u" ", 0, 0, 1});
}

// Torn between two digits, the network may give both, one step apart.
void dropRivalDigit(LineText& text, float maxDistance) {
  constexpr float kMinSureProbability = 0.97f;
  if (text.size() < 2) return;
  const auto first = text.end() - 2, second = text.end() - 1;
  if (!first->isDigit() || !second->isDigit() || second->left - first->left > maxDistance) return;
  const auto weaker = first->probability < second->probability ? first : second;
  if (weaker->probability < kMinSureProbability) text.erase(weaker);
}

// The network gives each character somewhere within it. Words are bounded by their ink, and shared out between them.
LineText place(std::vector<Character> characters, const Line& line, const Rect& frame, size_t steps) {
  LineText text;
  for (Character& character : characters) {
    if (character.text == u" " && (text.empty() || text.back().isSpace())) continue;
    const float x = frame.left + (character.step + 0.5f) * frame.width() / steps;
    text.push_back({std::move(character.text), x, x, character.probability});
    dropRivalDigit(text, 1.5f * frame.width() / steps);
  }
  if (!text.empty() && text.back().isSpace()) text.pop_back();
  addMissingSpaces(line, text);

  float start = line.box.left;
  for (size_t index = 0; index < text.size(); index++) {
    Letter& letter = text[index];
    float end = line.box.right;
    if (index + 1 < text.size() && text[index + 1].isSpace()) {
      const Gap gap = findGap(line, std::max(start, letter.right), text[index + 2].left);
      end = gap.left;
      text[index + 1].right = gap.right;
    } else if (letter.isSpace()) {
      end = letter.right;
    } else if (index + 1 < text.size()) {
      end = (letter.right + text[index + 1].left) / 2;
    }
    letter.left = start;
    start = letter.right = std::max(start, end);
  }
  return text;
}

}  // namespace

std::u16string join(const LineText& text) {
  std::u16string joined;
  for (const Letter& letter : text) joined += letter.text;
  return joined;
}

float doubtOf(std::span<const LineText> texts) {
  float sum = 0;
  size_t count = 0;
  for (const LineText& text : texts) {
    for (const Letter& letter : text) sum -= std::log(letter.probability);
    // A line in which nothing was read counts as a letter that is as likely wrong as right.
    if (text.empty()) sum += std::log(2.f);
    count += std::max<size_t>(1, text.size());
  }
  return sum / std::max<size_t>(1, count);
}

Framing usualFraming(const Model& model) {
  return model.alphabet.nodes.size() >= kMinSquareScriptNodes ? Framing{0.15f, 0.3f, 0.12f, 1} : Framing{};
}

std::vector<LineText> readLines(const Model& model, const Grey& darkness, std::span<const Line> lines,
                                Framing framing) {
  std::vector<size_t> steps;
  for (const Line& line : lines) {
    const Rect frame = frameOf(line, framing);
    const float width = framing.squeeze * frame.width() * model.lineHeight / frame.height();
    steps.push_back(std::max<size_t>(kMinSteps, std::lround(width / kWindow)));
  }
  auto characters = runNetwork(model, steps, [&](size_t index) {
    return toLineImage(cutOut(darkness, lines[index], frameOf(lines[index], framing)), steps[index], model.lineHeight);
  });
  std::vector<LineText> texts;
  for (size_t index = 0; index < lines.size(); index++) {
    texts.push_back(place(std::move(characters[index]), lines[index], frameOf(lines[index], framing), steps[index]));
  }
  return texts;
}

}  // namespace pincer::ocr

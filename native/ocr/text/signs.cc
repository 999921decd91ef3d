#include "ocr/text/signs.h"

#include <cmath>

namespace pincer::ocr {
namespace {

// In heights of the line.
constexpr float kMinBulletSize = 0.25f;
constexpr float kMaxBulletSize = 0.8f;
constexpr float kMaxBulletGap = 5;
constexpr float kMinDashWidth = 0.28f;
constexpr float kMinEnDashWidth = 0.62f;
constexpr float kMinEmDashWidth = 1.1f;
constexpr float kMaxDashWidth = 2.2f;
constexpr float kMinShortStrikeRise = 0.34f;  // Above the bar of a 4.
constexpr float kMinStrikeWidth = 1.4f;
// A row of dashes or dots leads the eye, or draws a line.
constexpr float kMinLoneSignGap = 1.5f;

// Where dashes, bullets and strikes lie.
bool isAtMidHeight(const Line& line, float x, float y) {
  const float above = (line.baselineAt(x) - y) / line.height;
  return above > 0.2f && above < 0.68f;
}

bool isBullet(const Blob& blob, const Line& line) {
  const Rect& box = blob.box;
  const bool isSolid = blob.area > 0.7f * box.area() && blob.runCount <= box.height();
  return isSolid && 4 * std::min(box.width(), box.height()) >= 3 * blob.size() &&
         blob.size() >= kMinBulletSize * line.height && blob.size() <= kMaxBulletSize * line.height &&
         isAtMidHeight(line, box.middleX(), blob.middle().y);
}

std::u16string toSign(const Blob& blob, const Line& row) {
  const float width = blob.box.width() / row.height;
  const float gap = (row.box.left - blob.box.right) / row.height;
  if (gap > 0 && gap < kMaxBulletGap && isBullet(blob, row)) return u"•";
  const bool isDash = 2 * blob.box.width() >= 3 * blob.box.height() && blob.box.height() <= row.height / 4 &&
                      width >= kMinDashWidth && width <= kMaxDashWidth;
  if (!isDash || !isAtMidHeight(row, row.box.middleX(), blob.middle().y)) return u"";
  return width >= kMinEmDashWidth ? u"—" : width >= kMinEnDashWidth ? u"–" : u"-";
}

// The rows at mid-height that are inked from one side of the blob to the other.
Rect findStrike(const Rect& box, const Line& line, const Ink& ink) {
  Rect strike{box.left, box.bottom, box.right, box.top};
  for (int y = box.top; y < box.bottom; y++) {
    int x = box.left + 1;
    while (x < box.right - 1 && ink.isInked(x, y)) x++;
    if (x == box.right - 1) strike = strike.joined({box.left, y, box.right, y + 1});
  }
  const bool isCrossed = strike.top > box.top + 1 && strike.bottom < box.bottom - 1;
  return isCrossed && strike.height() <= line.height / 5 && isAtMidHeight(line, box.middleX(), strike.middleY())
             ? strike
             : Rect{};
}

int gapBetween(const Rect& a, const Rect& b) { return std::max(a.left - b.right, b.left - a.right); }

}  // namespace

void correctSigns(ReadLine& read) {
  const Line& line = read.line;
  LineText& text = read.text;
  if (text.empty()) return;
  // A bullet is read as "e", "¢" or "«", or not at all.
  const Rect& first = line.blobs.front().box;
  if (line.blobs.size() > 1 && isBullet(line.blobs.front(), line) &&
      line.blobs[1].box.left - first.right > kMinBulletSize * line.height) {
    const bool wasRead = text.size() > 2 && text[1].isSpace() && text[0].right <= first.right;
    if (wasRead) text.erase(text.begin(), text.begin() + 2);
    const float start = text[0].left = std::min<float>(line.blobs[1].box.left, text[0].right);
    text.insert(text.begin(), {{u"•", float(first.left), float(first.right), 1}, {u" ", float(first.right), start, 1}});
  }
  // Without serifs a capital I is a bar, but a real bar reaches below the baseline.
  for (Letter& letter : text) {
    if (letter.text != u"|") continue;
    const auto descends = [&](const Blob& blob) {
      return blob.box.right > letter.left && blob.box.left < letter.right &&
             blob.box.bottom > line.baselineAt(letter.left) + 0.12f * line.height;
    };
    if (line.blobs.size() > 2 && std::ranges::none_of(line.blobs, descends)) letter.text = u'I';
  }
}

void addLoneSigns(std::span<const Blob> marks, std::vector<ReadLine>& lines) {
  const size_t lineCount = lines.size();
  for (const Blob& mark : marks) {
    const Line* row = nullptr;
    for (const auto& [line, text] : std::span(lines).first(lineCount)) {
      const float above = line.baseline - mark.box.middleY();
      if (above < 0 || above > line.height) continue;
      if (!row || gapBetween(line.box, mark.box) < gapBetween(row->box, mark.box)) row = &line;
    }
    std::u16string sign = row && gapBetween(row->box, mark.box) > 0 ? toSign(mark, *row) : u"";
    if (sign.empty()) continue;
    const Rect around = mark.box.grown(kMinLoneSignGap * row->height, row->height / 4);
    if (std::ranges::count_if(marks, [&](const Blob& other) { return !other.box.clipped(around).isEmpty(); }) > 1)
      continue;
    Line line{mark.box, row->baseline, 0, row->height, {mark}};
    lines.push_back({std::move(line), {}});
    lines.back().text.push_back({std::move(sign), float(mark.box.left), float(mark.box.right), 1});
  }
}

std::vector<Rect> liftShortStrikes(const Model& model, std::span<const Line> lines, Ink& ink) {
  std::vector<Rect> bars;
  std::vector<Line> words;
  for (const Line& line : lines) {
    for (const Blob& blob : line.blobs) {
      const Rect& box = blob.box;
      if (box.width() < kMinStrikeWidth * line.height || box.height() < 0.6f * line.height) continue;
      // An arrow has about one run to a row.
      const Rect bar = blob.runCount < 2 * box.height() ? Rect{} : findStrike(box, line, ink);
      if (bar.isEmpty()) continue;
      bars.push_back(bar);
      words.push_back({box, line.baselineAt(box.middleX()), 0, line.height, {blob}});
    }
  }
  std::vector<Rect> strikes;
  const std::vector<LineText> texts = readLines(model, ink.darkness, words, {});
  for (size_t index = 0; index < bars.size(); index++) {
    // The crossbars of these join up, and 44 without them is 11.
    const std::u16string word = join(texts[index]);
    const Line& blob = words[index];
    const bool isLow = blob.baseline - (bars[index].top + bars[index].bottom) / 2.f < kMinShortStrikeRise * blob.height;
    if (isLow || word.find(u"44") != word.npos || (!word.empty() && word.find_first_not_of(u"4AHft+ ") == word.npos))
      continue;
    ink.darkness.eraseLevel(strikes.emplace_back(bars[index]).grown(1, 1));
  }
  return strikes;
}

void markStruck(std::span<const Rect> rules, std::span<ReadLine> lines) {
  for (auto& [line, text] : lines) {
    for (const Rect& rule : rules) {
      // A line that goes on beyond the words is a table's or a chart's.
      const Rect within = line.box.grown(line.height, 0);
      if (rule.left < within.left || rule.right > within.right || rule.width() < kMinStrikeWidth * line.height)
        continue;
      if (!isAtMidHeight(line, rule.middleX(), rule.middleY())) continue;
      for (Letter& letter : text) {
        const float middle = (letter.left + letter.right) / 2;
        if (middle > rule.left && middle < rule.right) letter.marks |= kStruck;
      }
    }
  }
}

}  // namespace pincer::ocr

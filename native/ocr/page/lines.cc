#include "ocr/page/lines.h"

#include <cmath>

namespace pincer::ocr {
namespace {

// In inches.
constexpr float kMinLetterHeight = 0.03f;
constexpr float kMaxLetterHeight = 1.3f;
constexpr float kMaxMarkWidth = 0.3f;
// In square inches.
constexpr float kMinLetterArea = 1 / 6000.f;
constexpr float kMinMarkArea = 1 / 14000.f;

// In heights of the type.
constexpr float kMaxGap = 1.6f;
constexpr float kMinGutter = 0.9f;
constexpr float kMaxMarkGap = 0.7f;
constexpr float kAscenderShare = 0.42f;  // What capitals add to the height of an x.

// A line that is being built from the left. Its band follows the letters, so that it can bend with the paper.
struct Chain {
  Line line;
  float top;
  float bottom;

  float height() const { return bottom - top; }

  void add(const Blob& blob) {
    line.box = line.box.joined(blob.box);
    line.blobs.push_back(blob);
    const float widening = line.blobs.size() < 4 ? 0.5f : 0.2f;
    constexpr float kNarrowing = 0.05f;
    top += (blob.box.top - top) * (blob.box.top < top ? widening : kNarrowing);
    bottom += (blob.box.bottom - bottom) * (blob.box.bottom > bottom ? widening : kNarrowing);
  }

  // Above 0 if the box can go on from it, and higher for a better fit.
  float fit(const Rect& box) const {
    const float shared = std::min<float>(bottom, box.bottom) - std::max<float>(top, box.top);
    const float other = box.height();
    if (shared <= 0.4f * std::min(height(), other)) return 0;
    const float gap = box.left - line.box.right;
    // Parts of one word, such as a capital and a comma, may differ more than words do.
    const bool isClose = gap < 0.25f * std::min(height(), 3 * other);
    const bool isAlike = isClose ? other < 3.2f * height() && height() < 4.5f * other
                                 : other < 2.4f * height() && height() < 2.1f * other;
    return isAlike && gap < kMaxGap * std::max(height(), other) ? shared - 0.01f * gap : 0;
  }
};

// Whether the gap before the box goes on for several lines above and below.
bool followsGutter(const Chain& chain, const Rect& box, const Ink& ink) {
  const int height = chain.height();
  if (box.left - chain.line.box.right <= kMinGutter * height) return false;
  const int middle = (box.left + chain.line.box.right) / 2;
  const Rect strip = Rect{middle, box.top, middle + 1, box.bottom}.grown(height / 5, 4 * height);
  const Rect shown = strip.clipped(ink.darkness.bounds());
  for (int y = shown.top; y < shown.bottom; y++) {
    for (int x = shown.left; x < shown.right; x++) {
      if (ink.isInked(x, y)) return false;
    }
  }
  return true;
}

bool followsRule(const Chain& chain, const Rect& box, std::span<const Rect> uprightRules) {
  for (auto rule = std::ranges::lower_bound(uprightRules, chain.line.box.right, {}, &Rect::middleX);
       rule != uprightRules.end() && rule->middleX() <= box.left; rule++) {
    if (rule->top < box.middleY() && rule->bottom > box.middleY()) return true;
  }
  return false;
}

std::vector<Line> chainLetters(std::vector<Blob> letters, const Ink& ink) {
  std::ranges::stable_sort(letters, {}, [](const Blob& blob) { return blob.box.left; });
  std::vector<Rect> uprightRules = ink.rules;
  std::erase_if(uprightRules, [](const Rect& rule) { return rule.width() > rule.height(); });
  std::ranges::sort(uprightRules, {}, &Rect::middleX);

  std::vector<Line> lines;
  std::vector<Chain> open;
  for (const Blob& letter : letters) {
    Chain* best = nullptr;
    float bestFit = 0;
    for (size_t index = 0; index < open.size();) {
      Chain& chain = open[index];
      if (letter.box.left - chain.line.box.right > 2.4f * kMaxGap * chain.height()) {
        std::swap(chain, open.back());
        lines.push_back(std::move(open.back().line));
        open.pop_back();
        continue;
      }
      if (const float fit = chain.fit(letter.box); fit > bestFit) std::tie(best, bestFit) = std::pair(&chain, fit);
      index++;
    }
    if (best && !followsGutter(*best, letter.box, ink) && !followsRule(*best, letter.box, uprightRules)) {
      best->add(letter);
    } else {
      open.push_back({{letter.box, 0, 0, 0, {letter}}, float(letter.box.top), float(letter.box.bottom)});
    }
  }
  for (Chain& chain : open) lines.push_back(std::move(chain.line));
  return lines;
}

template <typename Measure>
float quantile(std::span<const Blob> blobs, float share, Measure measure) {
  std::vector<float> values;
  for (const Blob& blob : blobs) values.push_back(measure(blob.box));
  const auto at = values.begin() + std::lround(share * (values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

// The commonest height of a letter, if enough others are as much taller as capitals are.
int findXHeight(std::span<const Blob> letters) {
  std::vector<int> counts;
  for (const Blob& letter : letters) {
    counts.resize(std::max<size_t>(counts.size(), letter.box.height() + 1));
    counts[letter.box.height()]++;
  }
  const int height = std::ranges::max_element(counts) - counts.begin();
  const auto isTall = [&](const Blob& blob) {
    return blob.box.height() >= 1.25f * height && blob.box.height() <= 1.6f * height;
  };
  return std::ranges::count_if(letters, isTall) > 0.08 * letters.size() ? height : 0;
}

// A word without capitals or ascenders, such as "on", takes the height of the nearest line in its row.
void heightenShortLines(std::vector<Line>& lines) {
  constexpr size_t kMaxShortBlobs = 4;
  constexpr float kMaxReach = 8;
  std::ranges::stable_sort(lines, {}, &Line::baseline);
  for (Line& line : lines) {
    if (line.blobs.size() > kMaxShortBlobs) continue;
    for (auto other = std::ranges::lower_bound(lines, line.baseline - 1.5f, {}, &Line::baseline);
         other != lines.end() && other->baseline <= line.baseline + 1.5f; other++) {
      const bool isNear = !line.box.grown(kMaxReach * other->height, 0).clipped(other->box).isEmpty();
      const float ratio = other->height / line.height;
      if (isNear && other->blobs.size() > kMaxShortBlobs && ratio > 1.25f && ratio < 1.65f) line.height = other->height;
    }
  }
}

// Accents and the parts of a Han character make short lines within longer ones.
void absorbFragments(std::vector<Line>& lines) {
  std::ranges::stable_sort(lines, std::greater(), [](const Line& line) { return line.box.width() * line.height; });
  std::vector<Line> kept;
  for (Line& line : lines) {
    const auto holder = std::ranges::find_if(kept, [&](const Line& other) {
      // A frame or a drawing around words is no line of which they are a part.
      if (line.blobs.size() > other.blobs.size() / 4 &&
          other.height > (line.blobs.size() > 3 ? 1.6f : 2.6f) * line.height)
        return false;
      // Quotation marks and raised numbers stand beyond its ends, and so may a broken letter.
      const bool isLevel =
          std::abs(line.baseline - other.baseline) < 0.15f * other.height && line.height < 1.2f * other.height;
      const bool isMark = (line.height < 0.72f * other.height || isLevel) && line.box.width() < 2 * other.height;
      const int reach = isMark ? kMaxMarkGap * other.height + line.box.width() : 2;
      if (other.box.left - reach > line.box.left || other.box.right + reach < line.box.right) return false;
      const float above = other.baselineAt(line.box.middleX()) - line.box.middleY();
      return above < 1.1f * other.height && above > -0.3f * other.height;
    });
    if (holder == kept.end()) {
      kept.push_back(std::move(line));
    } else {
      holder->blobs.insert(holder->blobs.end(), line.blobs.begin(), line.blobs.end());
      holder->fitBox();
    }
  }
  lines = std::move(kept);
}

// Gives each line the dots and dashes in and beside it, and returns the rest.
std::vector<Blob> attachMarks(std::vector<Line>& lines, std::vector<Blob> marks) {
  const auto middleOf = [](const Blob& blob) { return blob.box.middleY(); };
  std::ranges::stable_sort(marks, {}, middleOf);
  std::vector<bool> isTaken(marks.size());
  // The smallest first, or a drawing would take the marks of the words within it.
  std::ranges::stable_sort(lines, {}, &Line::height);
  for (Line& line : lines) {
    const Rect reach = line.box.grown(kMaxMarkGap * line.height, line.height);
    for (auto mark = std::ranges::lower_bound(marks, reach.top, {}, middleOf);
         mark != marks.end() && middleOf(*mark) < reach.bottom; mark++) {
      if (mark->box.right <= reach.left || mark->box.left >= reach.right) continue;
      const float above = line.baselineAt(mark->box.middleX()) - middleOf(*mark);
      if (above > 1.1f * line.height || above < -0.25f * line.height || isTaken[mark - marks.begin()]) continue;
      isTaken[mark - marks.begin()] = true;
      line.blobs.push_back(*mark);
    }
    line.fitBox();
    std::ranges::stable_sort(line.blobs, {}, [](const Blob& blob) { return blob.box.left; });
  }
  std::vector<Blob> rest;
  for (size_t index = 0; index < marks.size(); index++) {
    if (!isTaken[index]) rest.push_back(marks[index]);
  }
  return rest;
}

}  // namespace

bool Line::standsOnBaseline(const Blob& blob) const {
  return std::abs(blob.box.bottom - baselineAt(blob.box.middleX())) <= 1 + 0.08f * height;
}

bool Line::looksPrinted() const {
  constexpr int kMinLetters = 5;
  int letters = 0, standing = 0;
  for (const Blob& blob : blobs) {
    if (blob.box.height() < height / 2) continue;
    letters++;
    standing += standsOnBaseline(blob);
  }
  return standing >= kMinLetters && 5 * standing >= 3 * letters && box.width() > 3 * height;
}

void Line::fitBox() {
  Rect fitted = blobs.front().box;
  for (const Blob& blob : blobs) fitted = fitted.joined(blob.box);
  baseline = baselineAt(fitted.middleX());
  box = fitted;
}

Line Line::start(size_t maxBlobs) const {
  if (blobs.size() <= maxBlobs) return *this;
  // It ends at the widest of the last gaps, which is most likely between words.
  const auto gapBefore = [&](size_t index) { return blobs[index].box.left - blobs[index - 1].box.right; };
  size_t count = maxBlobs;
  for (size_t index = maxBlobs * 3 / 4; index < maxBlobs; index++) {
    if (gapBefore(index) > gapBefore(count)) count = index;
  }
  Line part{box, baseline, slope, height, {blobs.begin(), blobs.begin() + count}};
  part.fitBox();
  return part;
}

void measure(Line& line, int xHeight) {
  constexpr size_t kMinLettersForSlope = 18;
  // Without commas and quotation marks.
  std::vector<Blob> letters = line.blobs;
  const float usual = quantile(letters, 0.7f, [](const Rect& box) { return box.height(); });
  std::erase_if(letters, [&](const Blob& blob) { return blob.box.height() < 0.55f * usual; });
  if (letters.size() >= kMinLettersForSlope) {
    const auto left = std::span(letters).first(letters.size() / 3), right = std::span(letters).last(left.size());
    const auto across = [&](auto edge) { return quantile(right, 0.4f, edge) - quantile(left, 0.4f, edge); };
    const float rise = across([](const Rect& box) { return box.bottom; });
    const float length = across([](const Rect& box) { return box.middleX(); });
    if (std::abs(rise) > 1 && length > 8 * usual) line.slope = rise / length;
  }
  // Descenders and brackets reach below the baseline, and in a short line they may be most of it.
  line.baseline =
      quantile(letters, 0.35f, [&](const Rect& box) { return box.bottom - line.baselineAt(box.middleX()); });
  const auto reach = [&](const Rect& box) { return line.baselineAt(box.middleX()) - box.top; };
  line.height = quantile(letters, 0.95f, reach);
  const bool isEven = quantile(letters, 0.4f, reach) > 0.88f * line.height;
  if (letters.size() > 4 && isEven && line.height < 1.15f * xHeight) line.height *= 1 + kAscenderShare;
}

bool mayBeLetter(const Blob& blob, int inch) {
  const int height = blob.box.height();
  return height >= kMinLetterHeight * inch && height < kMaxLetterHeight * inch && blob.box.width() < 25 * height &&
         blob.area >= kMinLetterArea * inch * inch;
}

Lines findLines(const Ink& ink, int inch) {
  std::vector<Blob> letters, marks;
  for (const Blob& blob : ink.blobs) {
    const auto holds = [&](const Rect& title) { return title.clipped(blob.box).area() == blob.box.area(); };
    const bool isTall = blob.box.height() >= kMaxLetterHeight * inch;
    if (isTall ? std::ranges::any_of(ink.titles, holds) : mayBeLetter(blob, inch)) {
      letters.push_back(blob);
    } else if (blob.size() < kMaxMarkWidth * inch && blob.area >= kMinMarkArea * inch * inch) {
      marks.push_back(blob);
    }
  }
  Lines lines{chainLetters(letters, ink), {}};
  const int xHeight = findXHeight(letters);
  for (Line& line : lines.list) measure(line, xHeight);
  std::erase_if(lines.list, [&](const Line& line) { return line.height < kMinLetterHeight * inch; });
  absorbFragments(lines.list);
  heightenShortLines(lines.list);
  // A bullet, or a thick dash, is as large as a small letter.
  std::erase_if(lines.list, [&](const Line& line) {
    const Blob& only = line.blobs.front();
    const bool isMark =
        line.blobs.size() == 1 && only.area > 0.7f * only.box.area() && 4 * only.box.width() > 3 * only.box.height();
    if (isMark) marks.push_back(only);
    return isMark;
  });
  lines.looseMarks = attachMarks(lines.list, std::move(marks));
  return lines;
}

}  // namespace pincer::ocr

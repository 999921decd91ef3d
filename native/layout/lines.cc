#include "layout/lines.h"

#include <cmath>
#include <functional>
#include <utility>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

// A currency sign belongs to a number this far after it, and starts a cell if this far from the word before.
constexpr float kMaxCurrencyGapEms = 16;
constexpr float kMaxSpaceBeforeCurrencyEms = 0.4f;
// Words are in the same type if their sizes and baselines differ by less than this.
constexpr float kSameSizeShare = 0.05f;
constexpr float kSameBaselineEms = 0.2f;
// The widest spaces within a fragment: between numbers, between words, and between monospaced words.
constexpr float kMaxNumberSpaceEms = 0.45f;
constexpr float kMaxSpaceEms = 0.85f;
constexpr float kMaxMonospaceEms = 1;
// A word this much larger or smaller than the last joins it only if it was drawn next, and this close.
constexpr float kMaxSizeRatio = 2.5f;
constexpr float kTouchingEms = 0.2f;
// A rule this close to a gap is in it.
constexpr float kRuleSlackPoints = 0.5f;
// A currency sign is level with its number within this.
constexpr float kLevelEms = 0.3f;
// The parts of a right-to-left line share this much of their height, and are no further apart than this.
constexpr float kMinSharedHeightEms = 0.5f;
constexpr float kMaxRejoinedGapEms = 0.6f;
// A number with its signs has at most this many words. A line of prose is at least this wide, with this many.
constexpr size_t kMaxNumericWords = 5;
constexpr float kMinWordyEms = 8;
constexpr size_t kMinWordyWords = 3;
// Fragments are on one line if they are this close in height to its widest, and this close to its highest. The em is
// that of the larger, up to this many times the smaller.
constexpr float kSameLineEms = 0.42f;
constexpr float kMaxLineDepthEms = 0.8f;
constexpr float kMaxEmRatio = 1.5f;

// The size and baseline of most of the text, so that raised marks and tall signs do not count.
class MainType {
 public:
  // A majority vote, weighted by width.
  void add(float wordSize, float wordBaseline, float width) {
    const bool agrees = std::abs(wordSize - size) < kSameSizeShare * size &&
                        std::abs(wordBaseline - baseline) < kSameBaselineEms * size;
    lead_ += agrees ? width : -width;
    if (lead_ > 0) return;
    lead_ = -lead_;
    size = wordSize;
    baseline = wordBaseline;
  }

  float size = 0;
  float baseline = 0;

 private:
  float lead_ = 0;
};

// The widest space within a fragment, in ems.
float widestSpace(const Word& last, const Word& next) {
  if (last.length() == 1 && isTick(last.first) && next.kind == WordKind::Text) return kMaxTickSpaceEms;
  if (next.kind == WordKind::Number) {
    if (last.kind == WordKind::Leader) return 0;
    if (last.kind == WordKind::Number) return kMaxNumberSpaceEms;
  }
  return last.face.monospace && next.face.monospace ? kMaxMonospaceEms : kMaxSpaceEms;
}

bool continues(const Word& last, const Word& next, const Box& box, const MainType& type, const RuleSet& rules) {
  const float size = std::max(type.size, next.size);
  if (last.turn != next.turn || last.last == kLineEndHyphen || last.face.tag.cell != next.face.tag.cell) return false;
  if (std::abs(next.origin.y - type.baseline) > kMaxBaselineShiftEms * size ||
      size > kMaxSizeRatio * std::min(last.size, next.size)) {
    return last.end == next.begin && box.grown(kTouchingEms * size).touches(next.box);
  }
  const bool isAfter = next.box.center().x >= box.center().x;
  const float gap = isAfter ? next.box.left - box.right : box.left - next.box.right;
  const float edge = isAfter ? box.right : next.box.right;
  if (gap > 0 && rules.separates(edge - kRuleSlackPoints, edge + gap + kRuleSlackPoints, next.box.center().y))
    return false;
  return gap <= widestSpace(last, next) * size;
}

// Accounts set the currency at the far side of the cell.
bool isAmountOf(const Word& currency, const Word& next) {
  const float gap = next.box.left - currency.box.right;
  return isCurrency(currency) && next.kind != WordKind::Text && gap > 0 && gap < kMaxCurrencyGapEms * next.size &&
         std::abs(next.origin.y - currency.origin.y) < kLevelEms * next.size;
}

// Whether the word at `index` is the currency of the next cell, however close it is to the fragment from `first`.
bool startsAmount(Words words, size_t first, size_t index) {
  const Word &last = words[index - 1], &word = words[index];
  if (index + 1 == words.size() || !isAmountOf(word, words[index + 1])) return false;
  return (last.kind != WordKind::Text && words[first].kind != WordKind::Text) || last.kind == WordKind::Leader ||
         word.box.left - last.box.right > kMaxSpaceBeforeCurrencyEms * word.size * (word.face.monospace ? 2 : 1);
}

// Right-to-left text that mixes in other scripts jumps about within its line, so its parts touch out of order.
void rejoinRightToLeft(std::vector<Fragment>& fragments, const RuleSet& rules) {
  size_t kept = 0;
  for (const Fragment& fragment : fragments) {
    fragments[kept++] = fragment;
    while (kept > 1) {
      Fragment& last = fragments[kept - 2];
      const Fragment& next = fragments[kept - 1];
      const Box gap = last.box.clipped(next.box);
      if (!last.words.back().rightToLeft && !next.words.back().rightToLeft) break;
      if (gap.height() < kMinSharedHeightEms * last.size || gap.width() < -kMaxRejoinedGapEms * last.size) break;
      if (rules.separates(gap.right, gap.left, last.middle())) break;
      last.words = Words(last.words.data(), last.words.size() + next.words.size());
      last.box = last.box.joined(next.box);
      kept--;
    }
  }
  fragments.resize(kept);
}

}  // namespace

bool isCurrency(const Word& word) {
  return word.length() == 1 && (isAnyOf(word.first, u"$£¥") || isBetween(word.first, u'₠', u'₿'));
}

Fragment::Fragment(Words run) : words(run), box(run.front().box), order(run.front().begin) {
  MainType type;
  for (const Word& word : words) {
    box = box.joined(word.box);
    type.add(word.size, word.origin.y, word.box.width());
  }
  size = type.size;
  baseline = type.baseline;
}

bool Fragment::isNumeric() const {
  if (words.empty() || words.size() > kMaxNumericWords || isMarker())
    return words.size() == 1 && isAnyOf(words[0].first, u"-–*");
  return std::ranges::none_of(words, [](const Word& word) { return word.kind == WordKind::Text; });
}

bool Fragment::isWordy() const {
  if (words.empty() || box.width() < kMinWordyEms * size) return false;
  const auto isText = [](const Word& word) { return word.kind == WordKind::Text; };
  return isWide(words.front().last) || std::cmp_greater_equal(std::ranges::count_if(words, isText), kMinWordyWords);
}

bool Fragment::isMarker() const { return words.size() == 1 && (words[0].isBullet() || words[0].enumerator); }

bool Fragment::isTick() const { return words.size() == 1 && words[0].length() == 1 && layout::isTick(words[0].first); }

bool Fragment::startsLowerCase() const { return !words.empty() && isLowerCase(words.front().first); }

Line::Line(std::vector<Fragment> parts) : fragments(std::move(parts)), box(fragments.front().box) {
  MainType type;
  for (const Fragment& fragment : fragments) {
    box = box.joined(fragment.box);
    type.add(fragment.size, fragment.baseline, fragment.box.width());
  }
  size = type.size;
  baseline = type.baseline;
}

std::vector<Fragment> joinWords(Words words, const RuleSet& uprightRules) {
  std::vector<Fragment> fragments;
  for (size_t first = 0, next = 0; first < words.size(); first = next) {
    Box box = words[first].box;
    MainType type;
    do {
      const Word& word = words[next++];
      box = box.joined(word.box);
      type.add(word.size, word.origin.y, word.box.width());
    } while (next < words.size() && !startsAmount(words, first, next) &&
             (continues(words[next - 1], words[next], box, type, uprightRules) ||
              (next == first + 1 && isAmountOf(words[first], words[next]))));
    fragments.emplace_back(words.subspan(first, next - first));
  }
  rejoinRightToLeft(fragments, uprightRules);
  return fragments;
}

std::vector<Line> groupLines(std::vector<Fragment> fragments) {
  std::ranges::stable_sort(fragments, std::greater(), &Fragment::middle);
  std::vector<Line> lines;
  for (auto first = fragments.begin(); first != fragments.end();) {
    auto anchor = first;  // The widest so far.
    auto last = first + 1;
    for (; last != fragments.end() && !first->table && !last->table; ++last) {
      const float size = std::min(std::max(anchor->size, last->size), kMaxEmRatio * std::min(anchor->size, last->size));
      if (anchor->middle() - last->middle() > kSameLineEms * size ||
          first->middle() - last->middle() > kMaxLineDepthEms * size)
        break;
      if (last->box.width() > anchor->box.width()) anchor = last;
    }
    std::sort(first, last, [](const Fragment& a, const Fragment& b) {
      return std::pair(a.box.left, a.order) < std::pair(b.box.left, b.order);
    });
    lines.emplace_back(std::vector(first, last));
    first = last;
  }
  return lines;
}

std::vector<Fragment> fragmentsOf(Lines lines) {
  std::vector<Fragment> fragments;
  for (const Line& line : lines) fragments.insert(fragments.end(), line.fragments.begin(), line.fragments.end());
  return fragments;
}

Box boundsOf(Lines lines) {
  Box box = lines.front().box;
  for (const Line& line : lines) box = box.joined(line.box);
  return box;
}

float quantile(std::vector<float> values, float share, float fallback) {
  if (values.empty()) return fallback;
  const auto nth = values.begin() + static_cast<size_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace pincer::layout

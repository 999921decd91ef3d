#include "layout/lines.h"

#include <cmath>
#include <functional>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

constexpr float kMaxCurrencyGapEms = 16;
constexpr float kMaxSpaceBeforeCurrencyEms = 0.4f;

// The size and baseline of most of the text, so that raised marks and tall signs do not count.
class MainType {
 public:
  // A majority vote, weighted by width.
  void add(float wordSize, float wordBaseline, float width) {
    const bool agrees = std::abs(wordSize - size) < 0.05f * size && std::abs(wordBaseline - baseline) < 0.2f * size;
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
  if (next.kind == WordKind::Number) {
    if (last.kind == WordKind::Leader) return 0;
    if (last.kind == WordKind::Number) return 0.45f;
  }
  return last.face.monospace && next.face.monospace ? 1 : 0.85f;
}

bool continues(const Word& last, const Word& next, const Box& box, const MainType& type, const RuleSet& rules) {
  const float size = std::max(type.size, next.size);
  if (last.turn != next.turn || last.last == kLineEndHyphen || last.face.tag.cell != next.face.tag.cell) return false;
  if (std::abs(next.origin.y - type.baseline) > 0.72f * size || size > 2.5f * std::min(last.size, next.size)) {
    return last.end == next.begin && box.grown(0.2f * size).touches(next.box);
  }
  const bool isAfter = next.box.center().x >= box.center().x;
  const float gap = isAfter ? next.box.left - box.right : box.left - next.box.right;
  const float edge = isAfter ? box.right : next.box.right;
  if (gap > 0 && rules.separates(edge - 0.5f, edge + gap + 0.5f, next.box.center().y)) return false;
  return gap <= widestSpace(last, next) * size;
}

// Accounts set the currency at the far side of the cell.
bool isAmountOf(const Word& currency, const Word& next) {
  const float gap = next.box.left - currency.box.right;
  return isCurrency(currency) && next.kind != WordKind::Text && gap > 0 && gap < kMaxCurrencyGapEms * next.size &&
         std::abs(next.origin.y - currency.origin.y) < 0.3f * next.size;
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
      if (gap.height() < 0.5f * last.size || gap.width() < -0.6f * last.size) break;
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
  if (words.empty() || words.size() > 5 || isMarker()) return words.size() == 1 && isAnyOf(words[0].first, u"-–*");
  return std::ranges::none_of(words, [](const Word& word) { return word.kind == WordKind::Text; });
}

bool Fragment::isWordy() const {
  if (words.empty() || box.width() < 8 * size) return false;
  const auto isText = [](const Word& word) { return word.kind == WordKind::Text; };
  return isWide(words.front().last) || std::ranges::count_if(words, isText) >= 3;
}

bool Fragment::isMarker() const { return words.size() == 1 && (words[0].isBullet() || words[0].enumerator); }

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
      const float size = std::min(std::max(anchor->size, last->size), 1.5f * std::min(anchor->size, last->size));
      if (anchor->middle() - last->middle() > 0.42f * size || first->middle() - last->middle() > 0.8f * size) break;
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

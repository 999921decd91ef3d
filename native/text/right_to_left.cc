#include "text/right_to_left.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "text/joints.h"

namespace pincer {
namespace {

// Gaps, in ems.
constexpr float kDigitGroupGap = 0.45f;
constexpr float kCellGap = 1.2f;

enum class Kind { Right, Left, Digit, Mark, Space, Neutral };

Kind kindOf(char16_t code) {
  if (isSpace(code)) return Kind::Space;
  if (isDigit(code)) return Kind::Digit;
  // The vowel signs of South Asian scripts stand in the line as letters do.
  if (isCombiningMark(code) && !isBetween(code, 0x900, 0x1cff)) return Kind::Mark;
  if (isRightToLeftLetter(code)) return Kind::Right;
  return isLetter(code) || isCombiningMark(code) ? Kind::Left : Kind::Neutral;
}

// One drawn glyph with its marks: the unit that is moved about.
struct Cluster {
  std::vector<Glyph> units;
  Kind kind;
  float start;  // Along the baseline.
  float end;

  char16_t code() const { return units.front().code; }
  float center() const { return (start + end) / 2; }
};
using Clusters = std::vector<Cluster>;

struct Counts {
  size_t right = 0;
  size_t left = 0;
};

Counts countLetters(std::span<const Glyph> glyphs) {
  Counts counts;
  for (const Glyph& glyph : glyphs) {
    const Kind kind = kindOf(glyph.code);
    counts.right += kind == Kind::Right;
    counts.left += kind == Kind::Left;
  }
  return counts;
}

// PDFium reverses the letters that one glyph stands for, but not those it got by taking a presentation form apart.
void restoreLigature(std::vector<Glyph>& units) {
  const auto spells = [&](std::u16string_view word) { return std::ranges::equal(units, word, {}, &Glyph::code); };
  const bool isLamAlef =
      units.size() == 2 && units[0].code == u'\u0644' && isAnyOf(units[1].code, u"\u0622\u0623\u0625\u0627");
  if (isLamAlef || spells(u"\u0627\u0644\u0644\u0647")) return;
  const auto isRight = [](const Glyph& unit) { return kindOf(unit.code) == Kind::Right; };
  for (auto run = units.begin(); run != units.end();) {
    run = std::find_if(run, units.end(), isRight);
    const auto runEnd = std::find_if_not(run, units.end(), isRight);
    std::reverse(run, runEnd);
    run = runEnd;
  }
  if (kindOf(units.front().code) == Kind::Mark && kindOf(units.back().code) != Kind::Mark) std::ranges::reverse(units);
}

Clusters toClusters(std::span<const Glyph> line, Point direction) {
  Clusters clusters;
  for (const Glyph& glyph : line) {
    if (glyph.generated) continue;
    if (!clusters.empty() && isSameGlyph(clusters.back().units.back(), glyph)) {
      clusters.back().units.push_back(glyph);
      continue;
    }
    const float middle = glyph.box.center().x * direction.x + glyph.box.center().y * direction.y;
    const float reach = (glyph.box.width() * std::abs(direction.x) + glyph.box.height() * std::abs(direction.y)) / 2;
    clusters.push_back({{glyph}, Kind::Neutral, middle - reach, middle + reach});
  }
  for (Cluster& cluster : clusters) {
    if (cluster.units.size() > 1) restoreLigature(cluster.units);
    const auto base = std::ranges::find_if(cluster.units, [](const Glyph& unit) { return !isSpace(unit.code); });
    cluster.kind = base == cluster.units.end() ? Kind::Space : kindOf(base->code);
  }
  std::ranges::stable_sort(clusters, {}, &Cluster::center);
  return clusters;
}

// A vowel point follows the letter that it is nearest to.
Clusters attachMarks(Clusters sorted) {
  const auto isLetter = [](const Cluster& cluster) {
    return cluster.kind == Kind::Right || cluster.kind == Kind::Left;
  };
  const auto marks =
      std::ranges::stable_partition(sorted, [](const Cluster& cluster) { return cluster.kind != Kind::Mark; });
  const std::span bases(sorted.begin(), marks.begin());
  if (bases.empty()) return sorted;
  for (const Cluster& mark : marks) {
    const auto after = std::ranges::lower_bound(bases, mark.center(), {}, &Cluster::center);
    const auto cost = [&](const Cluster& base) {
      return std::pair(!isLetter(base), std::max(base.start - mark.center(), mark.center() - base.end));
    };
    const bool takesBefore = after == bases.end() || (after != bases.begin() && cost(after[-1]) < cost(*after));
    std::vector<Glyph>& units = (takesBefore ? after[-1] : *after).units;
    units.insert(units.end(), mark.units.begin(), mark.units.end());
  }
  sorted.erase(marks.begin(), marks.end());
  return sorted;
}

// PDFium's inferred spaces followed the drawing order, so they are inferred again.
Clusters withSpaces(Clusters sorted, float em) {
  Clusters spaced;
  for (Cluster& cluster : sorted) {
    const Cluster* last = spaced.empty() ? nullptr : &spaced.back();
    if (last && last->kind == Kind::Space && cluster.kind == Kind::Space) continue;
    if (last && last->kind != Kind::Space && cluster.kind != Kind::Space &&
        cluster.start - last->end > kMinWordGap * em) {
      spaced.push_back({{generatedGlyph(' ')}, Kind::Space, last->end, cluster.start});
    }
    spaced.push_back(std::move(cluster));
  }
  return spaced;
}

class LineOrder {
 public:
  LineOrder(Clusters visual, float em, bool hasRightLetters)
      : line_(std::move(visual)), em_(em), hasRightLetters_(hasRightLetters) {}

  Clusters logical(bool isRightToLeft) && {
    if (isRightToLeft) {
      reverseAroundLeftRuns(0, line_.size());
      return std::move(line_);
    }
    for (size_t start = 0; start < line_.size(); start++) {
      if (line_[start].kind != Kind::Right) continue;
      size_t last = start;
      for (size_t next = start; next < line_.size() && line_[next].kind != Kind::Left; next++) {
        if (line_[next].kind == Kind::Right) last = next;
      }
      reverseAroundLeftRuns(start, last + 1);
      start = last;
    }
    return std::move(line_);
  }

 private:
  bool isLeftward(size_t index) const { return line_[index].kind == Kind::Left || line_[index].kind == Kind::Digit; }

  size_t digitsFrom(size_t index) const {
    size_t count = 0;
    while (count < 4 && index + count < line_.size() && line_[index + count].kind == Kind::Digit) count++;
    return count;
  }

  // Whether two letters or digits, with only neutrals between them, are read left to right as one stretch.
  bool joins(size_t first, size_t second) const {
    bool hasSpace = false;
    float gap = 0;
    for (size_t index = first + 1; index < second; index++) {
      if (line_[index].kind != Kind::Space) continue;
      hasSpace = true;
      gap = std::max(gap, line_[index + 1].start - line_[index - 1].end);
    }
    if (!hasSpace) return true;
    if (line_[first].kind == Kind::Left || line_[second].kind == Kind::Left) return gap < kCellGap * em_;
    // "3 001" is one number.
    return gap < kDigitGroupGap * em_ && (!hasRightLetters_ || (second == first + 2 && digitsFrom(second) == 3));
  }

  // The end of the left-to-right stretch that starts at `start`.
  size_t runEnd(size_t start, size_t limit) const {
    size_t last = start;
    for (size_t next = start + 1; next < limit && line_[next].kind != Kind::Right; next++) {
      if (!isLeftward(next)) continue;
      if (!joins(last, next)) break;
      last = next;
    }
    size_t end = last + 1;
    while (end < limit && (isAnyOf(line_[end].code(), u"%\u00b0\u066a\u2030") ||
                           (line_[last].kind == Kind::Left && isAnyOf(line_[end].code(), u"+#")))) {
      end++;
    }
    return end;
  }

  void reverseAroundLeftRuns(size_t begin, size_t limit) {
    std::vector<std::pair<size_t, size_t>> runs;
    for (size_t index = begin; index < limit; index++) {
      if (!isLeftward(index)) continue;
      const size_t floor = runs.empty() ? begin : runs.back().second;
      size_t start = index;
      while (line_[index].kind == Kind::Digit && start > floor &&
             isAnyOf(line_[start - 1].code(), u"-+\u2212$\u20ac\u00a3\u20aa#") &&
             (start - 1 == begin || line_[start - 2].kind != Kind::Right)) {
        start--;
      }
      runs.emplace_back(start, runEnd(index, limit));
      index = runs.back().second - 1;
    }
    for (const auto& [start, end] : runs) std::reverse(line_.begin() + start, line_.begin() + end);
    std::reverse(line_.begin() + begin, line_.begin() + limit);
  }

  Clusters line_;
  float em_;
  bool hasRightLetters_;
};

// Producers and PDFium each may or may not have mirrored a bracket, so its place in the line decides.
void pairBrackets(Clusters& line) {
  for (const std::u16string_view pair : {u"()", u"[]", u"{}", u"\u00ab\u00bb"}) {
    size_t depth = 0;
    const auto isWord = [&](size_t index) { return index < line.size() && line[index].kind <= Kind::Digit; };
    const auto isGap = [&](size_t index) { return index >= line.size() || line[index].kind == Kind::Space; };
    for (size_t index = 0; index < line.size(); index++) {
      if (!isAnyOf(line[index].code(), pair)) continue;
      const bool looksOpen = isGap(index - 1) && isWord(index + 1);
      const bool looksClosed = isWord(index - 1) && isGap(index + 1);
      const bool opens = looksOpen || (depth == 0 && !looksClosed && !isGap(index + 1)) ||
                         (depth == 0 && isGap(index - 1) && index + 1 < line.size());
      line[index].units.front().code = pair[opens ? 0 : 1];
      depth = opens ? depth + 1 : depth - (depth > 0);
    }
  }
}

void appendInOrder(std::span<const Glyph> line, const Glyphs& glyphs, bool isRightToLeftPage, std::vector<Glyph>& out) {
  const Counts counts = countLetters(line);
  const auto first = std::ranges::find_if(line, [](const Glyph& glyph) { return !isSpace(glyph.code); });
  if (first == line.end() || (counts.right == 0 && (!isRightToLeftPage || counts.left > 0))) {
    out.insert(out.end(), line.begin(), line.end());
    return;
  }
  const Style& style = glyphs.styleOf(*first);
  const float em = std::max(style.size, std::min(first->box.width(), first->box.height()));
  const bool isRightToLeft = counts.right * (isRightToLeftPage ? 4 : 1) >= counts.left;
  Clusters visual = withSpaces(attachMarks(toClusters(line, style.direction)), em);
  Clusters logical = LineOrder(std::move(visual), em, counts.right > 0).logical(isRightToLeft);
  if (isRightToLeft) pairBrackets(logical);
  for (const Cluster& cluster : logical) out.insert(out.end(), cluster.units.begin(), cluster.units.end());
}

}  // namespace

void orderRightToLeft(Glyphs& glyphs) {
  const Counts counts = countLetters(glyphs.list);
  const auto endsLine = [](const Glyph& glyph) {
    return glyph.code == '\r' || glyph.code == '\n' || glyph.code == kLineEndHyphen;
  };
  std::vector<Glyph> ordered;
  ordered.reserve(glyphs.list.size());
  for (auto start = glyphs.list.begin(); start != glyphs.list.end();) {
    const auto end = std::find_if(start, glyphs.list.end(), endsLine);
    appendInOrder({start, end}, glyphs, counts.right > counts.left, ordered);
    start = std::find_if_not(end, glyphs.list.end(), endsLine);
    ordered.insert(ordered.end(), end, start);
  }
  glyphs.list = std::move(ordered);
}

}  // namespace pincer

#include "layout/gutters.h"

#include <cmath>
#include <functional>

namespace pincer::layout {
namespace {

// A line of prose is full if it has this share of the width that this share of such lines stay under.
constexpr float kFullLineShare = 0.8f;
// Shares of a side's lines that are full: for it to be prose, for both sides to be, and for both to be although they
// were drawn across; and for both to be if they are long and run on.
constexpr float kProse = 0.5f;
constexpr float kBothProse = 0.4f;
constexpr float kBothProseDrawnAcross = 0.6f;
constexpr float kBothProseRunningOn = 0.25f;
constexpr size_t kMinLongColumnLines = 20;
// Shares of a side's lines that start in lower case, if its sentences run on; that are bullets, if it is no column;
constexpr float kMinLowerCaseShare = 0.3f;
constexpr float kMaxMarkerShare = 0.6f;
// that hold words, in lists side by side whose lines are level, and are not;
constexpr float kMinLevelListShare = 0.6f;
constexpr float kMinListShare = 0.4f;
// and that count up, or end in an amount.
constexpr float kMinNumberedShare = 0.7f;
constexpr size_t kMinLineNumberSteps = 5;
// Two sides are in rows if this share of the shorter one's lines have the other's baseline, within this.
constexpr float kMinLevelShare = 0.8f;
constexpr float kLevelEms = 0.1f;
constexpr size_t kMinTableRows = 4;
constexpr float kMaxFormulaShare = 0.25f;
// So that even a gutter with no prose beside it weighs something.
constexpr float kBaseWeight = 0.1f;
// Bounds on a table's header: its lines, the width of a heading, and the gaps down to the first values.
constexpr size_t kMaxHeaderLines = 20;
constexpr float kMaxHeadingEms = 16;
constexpr float kMaxWrappedHeadingEms = 12;
constexpr float kMaxHeaderGapEms = 2.5f;
// The fewest lines that make a side prose, an account or a list; and a list whose lines are level with the other's.
constexpr size_t kMinSideLines = 3;
constexpr size_t kMinLevelListLines = 6;
// Columns that are drawn one after the other cross the gutter no more than once in this many lines.
constexpr size_t kMinLinesPerCrossing = 6;

// The fragments that border a gutter on one side.
struct Side {
  std::vector<const Fragment*> fragments;
  size_t rows = 0;  // Lines with several fragments on this side.

  float share(auto test) const {
    return std::ranges::count_if(fragments, test) / static_cast<float>(std::max<size_t>(1, fragments.size()));
  }
  bool isNumeric() const { return share(std::mem_fn(&Fragment::isNumeric)) > 0.5f; }
  bool hasTable() const { return share(std::mem_fn(&Fragment::table)) > 0; }
  bool hasFormulas() const {
    return share([](const Fragment* part) { return std::ranges::any_of(part->words, &Word::mathematical); }) >
           kMaxFormulaShare;
  }
  float textShare(size_t minWords) const {
    const auto isWord = [](const Word& word) { return word.kind == WordKind::Text && word.length() > 2; };
    return share([&](const Fragment* fragment) {
      return std::ranges::any_of(fragment->words, isWord) && fragment->words.size() >= minWords;
    });
  }
  bool countsUp(int step) const {
    size_t steps = 0;
    for (size_t index = 1; index < fragments.size(); index++) {
      if (!fragments[index]->isNumeric() || !fragments[index - 1]->isNumeric()) continue;
      steps += (fragments[index]->words[0].last - fragments[index - 1]->words[0].last + 10) % 10 == step;
    }
    return steps * step >= kMinLineNumberSteps + step - 1 && steps >= kMinNumberedShare * (fragments.size() - 1);
  }
  // Sentences run on from line to line, which the labels of a table do not.
  bool runsOn() const {
    return share([](const Fragment* part) { return part->startsLowerCase() && !part->words[0].face.monospace; }) >
           kMinLowerCaseShare;
  }
  // Lines of prose are long, and about equally so.
  float proseShare() const {
    std::vector<float> widths;
    for (const Fragment* fragment : fragments) {
      if (fragment->isWordy()) widths.push_back(fragment->box.width());
    }
    if (widths.size() < kMinSideLines) return 0;
    const float full = kFullLineShare * quantile(widths, kFullLineShare, 0);
    return std::ranges::count_if(widths, [&](float width) { return width >= full; }) /
           static_cast<float>(fragments.size());
  }
  // Every line, or every fifth.
  bool numbersLinesOf(const Side& text) const {
    const bool counts = countsUp(1) || (countsUp(5) && 4 * fragments.size() <= text.fragments.size());
    return counts && text.runsOn() && text.proseShare() >= kProse;
  }
};

struct Sides {
  Side before;
  Side after;
  size_t level = 0;    // Lines with text on both sides, on the very same baseline.
  size_t amounts = 0;  // Lines with text on both sides that end in a number.

  Sides(Lines lines, float x) {
    for (const Line& line : lines) {
      const auto next = std::ranges::find_if(line.fragments, [&](const auto& part) { return !isBefore(part, x); });
      const bool hasBefore = next != line.fragments.begin();
      const bool hasAfter = next != line.fragments.end();
      if (hasBefore) before.fragments.push_back(&next[-1]);
      if (hasAfter) after.fragments.push_back(&next[next->isMarker() && next + 1 != line.fragments.end()]);
      before.rows += next - line.fragments.begin() > 1;
      after.rows += line.fragments.end() - next > 1;
      if (!hasBefore || !hasAfter) continue;
      level += std::abs(next->baseline - next[-1].baseline) < kLevelEms * line.size;
      amounts += line.fragments.back().isNumeric();
    }
  }

  // One side that ends above the other's start is read first in any case.
  bool areSideBySide() const {
    const auto isAbove = [](const Side& upper, const Side& lower) {
      return upper.fragments.back()->box.bottom > lower.fragments.front()->box.top;
    };
    return !isAbove(before, after) && !isAbove(after, before);
  }

  bool hasLineNumbers() const { return before.numbersLinesOf(after) || after.numbersLinesOf(before); }

  // Labels on one side and their amounts on the other, in whatever order they were drawn.
  bool isAccount() const {
    const size_t longer = std::max(before.fragments.size(), after.fragments.size());
    return amounts >= kMinSideLines && amounts >= kMinNumberedShare * longer && !before.runsOn() &&
           after.proseShare() < kProse && !before.isNumeric() && before.share([](const Fragment* part) {
             return !part->table && part->words.back().kind == WordKind::Number;
           }) < 0.5f;
  }
};

}  // namespace

size_t countCrossings(Lines lines, float x) {
  std::vector<std::pair<uint32_t, bool>> sides;
  for (const Line& line : lines) {
    for (const Fragment& fragment : line.fragments) sides.emplace_back(fragment.order, isBefore(fragment, x));
  }
  std::ranges::sort(sides);
  size_t crossings = 0;
  for (size_t index = 1; index < sides.size(); index++) crossings += sides[index].second != sides[index - 1].second;
  return crossings;
}

bool partsLineNumbers(Lines lines, float x) { return Sides(lines, x).hasLineNumbers(); }

float weighGutter(Lines lines, float x) {
  const Sides sides(lines, x);
  const Side &before = sides.before, &after = sides.after;
  const size_t fewer = std::min(before.fragments.size(), after.fragments.size());
  if (fewer == 0 || before.share(std::mem_fn(&Fragment::isMarker)) > kMaxMarkerShare) return 0;
  const auto [lessProse, moreProse] = std::minmax({before.proseShare(), after.proseShare()});
  const float weight = fewer * (kBaseWeight + lessProse + moreProse);
  if (sides.hasLineNumbers()) return weight;
  if (sides.isAccount()) return 0;
  if (!sides.areSideBySide()) return 0;
  const bool inRows = sides.level >= kMinLevelShare * fewer;
  const size_t crossings = countCrossings(lines, x);

  bool isGutter;
  if (crossings > 2 + fewer / kMinLinesPerCrossing || (crossings > 1 && fewer < kMinSideLines)) {
    // Drawn across: columns only if it is prose, and not drawn cell by cell.
    const bool runOn = fewer >= kMinLongColumnLines && before.runsOn() && after.runsOn();
    isGutter = lessProse >= (runOn ? kBothProseRunningOn : kBothProseDrawnAcross) && (crossings >= fewer || !inRows);
  } else if (lessProse >= kBothProse || before.hasTable() || after.hasTable()) {
    isGutter = true;
  } else if (moreProse >= kProse) {
    isGutter =
        !(inRows && (before.isNumeric() || after.isNumeric()) && sides.level >= kMinNumberedShare * lines.size());
  } else if (2 * sides.level < fewer && std::min(before.rows, after.rows) >= kMinTableRows &&
             3 * std::min(before.rows, after.rows) >= fewer && !before.hasFormulas() && !after.hasFormulas()) {
    // Tables side by side, each with its own rows.
    isGutter = true;
  } else {
    // Lists side by side, as in an index; not the parts of a formula or the labels of a figure.
    isGutter =
        inRows ? fewer >= kMinLevelListLines && std::min(before.textShare(2), after.textShare(2)) > kMinLevelListShare
               : fewer >= kMinSideLines && std::min(before.textShare(1), after.textShare(1)) > kMinListShare;
  }
  return isGutter ? weight : 0;
}

bool isTableHeader(Lines lines, Lines below, float x) {
  if (lines.size() > kMaxHeaderLines) return false;
  const auto isWide = [&](const Fragment& part) {
    return !isBefore(part, x) && part.box.width() > kMaxHeadingEms * part.size;
  };
  const auto isProse = [&](const Fragment& part) {
    return part.table ||
           (part.startsLowerCase() && !isBefore(part, x) && part.box.width() > kMaxWrappedHeadingEms * part.size);
  };
  const auto isNoHeading = [&](const Line& line) { return std::ranges::any_of(line.fragments, isProse); };
  const auto wideLines =
      std::ranges::count_if(lines, [&](const Line& line) { return std::ranges::any_of(line.fragments, isWide); });
  if (std::ranges::any_of(lines, isNoHeading) || 2 * wideLines > std::ssize(lines)) return false;
  const auto isRow = [&](const Line& line) {
    const auto numbers =
        std::count_if(line.fragments.begin() + 1, line.fragments.end(), std::mem_fn(&Fragment::isNumeric));
    return line.box.left < x && numbers >= (line.box.right > x ? 1 : 2);
  };
  if (isRow(lines.back())) return true;
  const Line* above = &lines.back();
  for (const Line& line : below.first(std::min(below.size(), kMaxHeaderLines))) {
    if (isNoHeading(line) || above->box.bottom - line.box.top > kMaxHeaderGapEms * line.size) return false;
    if (isRow(line)) return true;
    above = &line;
  }
  return false;
}

}  // namespace pincer::layout

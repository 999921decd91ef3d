#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "layout/tables/finders.h"

namespace pincer::layout {
namespace {

// Each is compared with every word.
constexpr size_t kMaxGrids = 128;
// An upright rule this far from a grid's sides is inside it.
constexpr float kInsidePoints = 6;
// Typeset tables stop their upright rules this short of the level ones.
constexpr float kUprightReachPoints = 4;
// A level rule closes a grid if it passes this share of its width.
constexpr float kMinClosingShare = 0.9f;
// A title or notes inside the frame have at least this many words, and at most this many lines.
constexpr size_t kMinCaptionWords = 8;
constexpr size_t kMaxTitleLines = 12;
constexpr size_t kMaxNoteLines = 24;
// Graph paper has this many times the lines, both ways, that its labels need.
constexpr float kGraphPaperRatio = 1.5f;
// Rules strike through no more than this share of a table's words, of which it has at least this many.
constexpr float kMaxStruckShare = 1 / 6.f;
constexpr size_t kMinWords = 3;
// How often a page's words are tried, on average.
constexpr size_t kMaxTriesPerWord = 4;

struct Grid {
  Box box;
  std::vector<Rule> level;
  std::vector<Rule> upright;
};

// Rules that only set off a column or two say little of where a table ends. Such a table is found by its alignment.
bool framesTable(const Grid& grid) {
  const Box& box = grid.box;
  const auto isInside = [&](const Rule& rule) {
    return rule.at > box.left + kInsidePoints && rule.at < box.right - kInsidePoints;
  };
  if (grid.level.size() < 2 || std::ranges::none_of(grid.upright, isInside)) return false;
  if (!std::ranges::all_of(grid.upright, isInside)) return true;
  // The corner over the labels is often left open.
  const Rule &bottom = grid.level.front(), &top = grid.level.back();
  return bottom.at < box.bottom + kRuleReach && bottom.to - bottom.from > kMinClosingShare * box.width() &&
         top.at > box.top - kRuleReach && top.from < grid.upright.front().at + kRuleReach &&
         top.to > box.right - kRuleReach;
}

// Sets of rules that touch; the smallest first, since a frame may hold tables.
std::vector<Grid> findGrids(const Evidence& evidence) {
  const auto level = evidence.level.all();
  const auto upright = evidence.upright.all();
  if (upright.empty()) return {};
  std::vector<size_t> parent(level.size() + upright.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](size_t index) {
    while (parent[index] != index) index = parent[index] = parent[parent[index]];
    return index;
  };
  for (size_t index = 0; index < level.size(); index++) {
    const Rule& rule = level[index];
    for (const Rule& other : evidence.upright.between(rule.from - kRuleReach, rule.to + kRuleReach)) {
      const bool isInside = other.at > rule.from + kInsidePoints && other.at < rule.to - kInsidePoints;
      const float reach = isInside ? kUprightReachPoints : kRuleReach;
      if (rule.at < other.from - reach || rule.at > other.to + reach) continue;
      parent[root(level.size() + (&other - upright.data()))] = root(index);
    }
  }
  std::map<size_t, Grid> byRoot;
  for (size_t index = 0; index < parent.size(); index++) {
    const bool isLevel = index < level.size();
    const Rule& rule = isLevel ? level[index] : upright[index - level.size()];
    const Box box = isLevel ? Box{rule.from, rule.at, rule.to, rule.at} : Box{rule.at, rule.from, rule.at, rule.to};
    Grid& grid = byRoot.try_emplace(root(index), Grid{box, {}, {}}).first->second;
    grid.box = grid.box.joined(box);
    (isLevel ? grid.level : grid.upright).push_back(rule);
  }
  std::vector<Grid> grids;
  for (auto& entry : byRoot) {
    if (framesTable(entry.second)) grids.push_back(std::move(entry.second));
  }
  std::ranges::stable_sort(grids, {}, [](const Grid& grid) { return grid.box.area(); });
  if (grids.size() > kMaxGrids) grids.erase(grids.begin(), grids.end() - kMaxGrids);
  return grids;
}

// Whether the table goes on past the grid: a rule as wide lies just beyond it, as when a title parts two sections.
bool isSectionOfTable(const Grid& grid, const RuleSet& level, float size) {
  constexpr float kMaxSectionEms = 3;
  const Box& box = grid.box;
  const auto hasSides = [&](const Rule& rule) {
    return rule.at < box.left + kInsidePoints || rule.at > box.right - kInsidePoints;
  };
  if (std::ranges::any_of(grid.upright, hasSides)) return false;
  const auto isAsWide = [&](const Rule& rule) {
    return std::abs(rule.from - box.left) + std::abs(rule.to - box.right) < kRuleReach;
  };
  return std::ranges::any_of(level.between(box.top + kRuleReach, box.top + kMaxSectionEms * size), isAsWide) ||
         std::ranges::any_of(level.between(box.bottom - kMaxSectionEms * size, box.bottom - kRuleReach), isAsWide);
}

// A title or notes inside the frame: prose at the top or bottom that no upright rule divides.
Lines withoutCaptions(Lines lines, const Evidence& evidence, const Box& box) {
  const auto isUndivided = [&](const Line& line) {
    return !evidence.upright.separates(box.left + kInsidePoints, box.right - kInsidePoints, line.middle());
  };
  const auto isRuledAbove = [&](size_t index) {
    return !evidence.level.between(lines[index].middle(), lines[index - 1].middle()).empty();
  };
  const auto isProse = [](Lines part) {
    size_t words = 0;
    for (const Line& line : part) {
      if (line.fragments.size() > 2) return false;
      for (const Fragment& fragment : line.fragments) words += fragment.words.size();
    }
    return words >= kMinCaptionWords;
  };
  size_t first = 0, last = lines.size();
  for (size_t index = 1; index < last && isUndivided(lines[index - 1]); index++) {
    if (isRuledAbove(index) && isProse(lines.subspan(first, index - first))) first = index;
    if (index > kMaxTitleLines) break;
  }
  for (size_t index = last - 1; index > first && isUndivided(lines[index]); index--) {
    if (isRuledAbove(index) && isProse(lines.subspan(index, last - index))) last = index;
    if (lines.size() - index > kMaxNoteLines) break;
  }
  return lines.subspan(first, last - first);
}

// The rules of a table pass between its words; those of a chart pay them no heed.
bool isStruckThrough(Words words, const RuleSet& upright) {
  const size_t struck = std::ranges::count_if(words, [&](const Word& word) {
    return upright.separates(word.box.left + word.size / 2, word.box.right - word.size / 2, word.box.center().y);
  });
  return struck > kMaxStruckShare * words.size();
}

size_t countPlaces(const RuleSet& rules) {
  size_t count = 0;
  for (auto rest = rules.all(); !rest.empty(); count++)
    rest = rules.between(std::nextafter(rest[0].at + 2 * kRuleReach, INFINITY), INFINITY);
  return count;
}

bool isGraphPaper(const Table& table, const Rules& rules) {
  return countPlaces(rules.level) > kGraphPaperRatio * (table.rows.size() + 1) &&
         countPlaces(rules.upright) > kGraphPaperRatio * (table.columnCount() + 1);
}

}  // namespace

TakenTable takeTable(const Table& table, Lines lines, std::vector<Word>& words, const TextSource& source) {
  std::vector<uint32_t> taken;
  for (const Fragment& fragment : fragmentsOf(lines)) {
    for (const Word& word : fragment.words) taken.push_back(word.begin);
  }
  std::ranges::sort(taken);
  std::erase_if(words, [&](const Word& word) { return std::ranges::binary_search(taken, word.begin); });
  return {toBlock(table, source), taken.front()};
}

std::vector<TakenTable> takeRuledTables(std::vector<Word>& words, int turn, const Evidence& page,
                                        const Figures& figures, const TextSource& source) {
  std::vector<TakenTable> tables;
  // Frames within frames would otherwise try the same words again and again.
  ptrdiff_t allowance = kMaxTriesPerWord * words.size();
  for (Grid& grid : findGrids(page)) {
    std::vector<Word> inside;
    std::ranges::copy_if(words, std::back_inserter(inside),
                         [&](auto& word) { return grid.box.contains(word.box.center()); });
    const size_t upright = std::ranges::count(inside, turn, &Word::turn);
    if (upright < kMinWords || 2 * upright < inside.size() || figures.fill(grid.box)) continue;
    if (isSectionOfTable(grid, page.level, inside[0].size)) continue;
    if ((allowance -= inside.size()) < 0) break;

    const Rules rules{RuleSet(std::move(grid.level)), RuleSet(std::move(grid.upright))};
    if (isStruckThrough(inside, rules.upright)) continue;
    const std::vector<Line> all = groupLines(joinWords(inside, rules.upright));
    // Where rules part every column, one that touches none of them only underlines some words.
    const bool isBoxed = rules.upright.separates(-INFINITY, grid.box.left + kInsidePoints, grid.box.center().y);
    const RuleSet& level = isBoxed ? rules.level : page.level;
    const Evidence evidence{page.glyphs, level, rules.upright, level};
    const Lines lines = withoutCaptions(all, evidence, grid.box);
    const std::optional<Table> table = buildTable(lines, evidence);
    if (!table || isGraphPaper(*table, rules) || !holdsCells(*table, page.glyphs)) continue;

    tables.push_back(takeTable(*table, lines, words, source));
  }
  return tables;
}

}  // namespace pincer::layout

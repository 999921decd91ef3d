#include "layout/ruled_tables.h"

#include <cmath>
#include <map>
#include <numeric>

namespace pincer::layout {
namespace {

// Each is compared with every word.
constexpr size_t kMaxGrids = 128;

struct Grid {
  Box box;
  std::vector<Rule> level;
  std::vector<Rule> upright;
};

// Sets of rules that touch, with an upright one inside; the smallest first, since a frame may hold tables.
std::vector<Grid> findGrids(const Rules& rules) {
  const auto level = rules.level.all();
  const auto upright = rules.upright.all();
  std::vector<size_t> parent(level.size() + upright.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](size_t index) {
    while (parent[index] != index) index = parent[index] = parent[parent[index]];
    return index;
  };
  for (size_t index = 0; index < level.size(); index++) {
    const Rule& rule = level[index];
    for (const Rule& other : rules.upright.between(rule.from - kRuleReach, rule.to + kRuleReach)) {
      if (rule.at < other.from - kRuleReach || rule.at > other.to + kRuleReach) continue;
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
    Grid& grid = entry.second;
    const auto isInside = [&](const Rule& rule) { return rule.at > grid.box.left + 6 && rule.at < grid.box.right - 6; };
    if (grid.level.size() >= 2 && std::ranges::any_of(grid.upright, isInside)) grids.push_back(std::move(grid));
  }
  std::ranges::stable_sort(grids, {}, [](const Grid& grid) { return grid.box.area(); });
  if (grids.size() > kMaxGrids) grids.erase(grids.begin(), grids.end() - kMaxGrids);
  return grids;
}

// A title or notes inside the frame: prose at the top or bottom that no upright rule divides.
Lines withoutCaptions(Lines lines, const Rules& rules, const Box& box) {
  const auto isUndivided = [&](const Line& line) {
    return !rules.upright.separates(box.left + 6, box.right - 6, line.middle());
  };
  const auto isRuledAbove = [&](size_t index) {
    return !rules.level.between(lines[index].middle(), lines[index - 1].middle()).empty();
  };
  const auto isProse = [](Lines part) {
    size_t words = 0;
    for (const Line& line : part) {
      if (line.fragments.size() > 2) return false;
      for (const Fragment& fragment : line.fragments) words += fragment.words.size();
    }
    return words >= 8;
  };
  size_t first = 0, last = lines.size();
  for (size_t index = 1; index < last && isUndivided(lines[index - 1]); index++) {
    if (isRuledAbove(index) && isProse(lines.subspan(first, index - first))) first = index;
    if (index > 12) break;
  }
  for (size_t index = last - 1; index > first && isUndivided(lines[index]); index--) {
    if (isRuledAbove(index) && isProse(lines.subspan(index, last - index))) last = index;
    if (lines.size() - index > 24) break;
  }
  return lines.subspan(first, last - first);
}

// The rules of a table pass between its words; those of a chart pay them no heed.
bool isStruckThrough(Words words, const RuleSet& upright) {
  const size_t struck = std::ranges::count_if(words, [&](const Word& word) {
    return upright.separates(word.box.left + word.size / 2, word.box.right - word.size / 2, word.box.center().y);
  });
  return 6 * struck > words.size();
}

size_t countPlaces(const RuleSet& rules) {
  size_t count = 0;
  for (auto rest = rules.all(); !rest.empty(); count++)
    rest = rules.between(std::nextafter(rest[0].at + 2 * kRuleReach, INFINITY), INFINITY);
  return count;
}

bool isPlausible(const Table& table, const Rules& rules) {
  // Graph paper has far more lines, both ways, than its labels need.
  if (countPlaces(rules.level) > 1.5f * (table.rows.size() + 1) &&
      countPlaces(rules.upright) > 1.5f * (table.columnCount() + 1))
    return false;
  // Panels that each hold a table or a chart of their own.
  const size_t panels =
      table.countCells([](const Pieces& cell) { return std::ranges::count_if(cell, &Piece::isNumeric) > 5; });
  if (6 * panels > table.filledCells()) return false;
  // Ruled columns of prose, as in a newspaper.
  const size_t articles = table.countCells([](const Pieces& cell) { return cell.size() > 30; });
  return table.fullRows() >= 2 && table.density() >= 0.25f && 8 * articles < table.filledCells();
}

}  // namespace

std::vector<RuledTable> takeRuledTables(std::vector<Word>& words, int turn, const Rules& pageRules,
                                        const Figures& figures, const TextSource& source) {
  std::vector<RuledTable> tables;
  // Frames within frames would otherwise try the same words again and again.
  ptrdiff_t allowance = 4 * words.size();
  for (Grid& grid : findGrids(pageRules)) {
    std::vector<Word> inside;
    std::ranges::copy_if(words, std::back_inserter(inside),
                         [&](auto& word) { return grid.box.contains(word.box.center()); });
    const size_t upright = std::ranges::count(inside, turn, &Word::turn);
    if (upright < 3 || 2 * upright < inside.size() || figures.fill(grid.box)) continue;

    if ((allowance -= inside.size()) < 0) break;

    const Rules rules{RuleSet(std::move(grid.level)), RuleSet(std::move(grid.upright))};
    if (isStruckThrough(inside, rules.upright)) continue;
    const std::vector<Line> all = groupLines(joinWords(inside, rules.upright));
    const Lines lines = withoutCaptions(all, rules, grid.box);
    const std::optional<Table> table = buildTable(lines, rules);
    if (!table || !isPlausible(*table, rules)) continue;

    std::vector<uint32_t> taken;
    for (const Fragment& fragment : fragmentsOf(lines)) {
      for (const Word& word : fragment.words) taken.push_back(word.begin);
    }
    std::ranges::sort(taken);
    std::erase_if(words, [&](const Word& word) { return std::ranges::binary_search(taken, word.begin); });
    tables.push_back({toBlock(*table, source), taken.front()});
  }
  return tables;
}

}  // namespace pincer::layout

#include "layout/aligned_tables.h"

#include <cmath>

#include "layout/characters.h"
#include "layout/code.h"

namespace pincer::layout {
namespace {

// The fragment that starts the line's second cell, or null. The gap after a bullet, or a loose space, parts no cells.
const Fragment* secondCell(const Line& line) {
  const auto& parts = line.fragments;
  for (size_t index = 1 + (parts[0].isMarker() && !parts[0].isNumeric()); index < parts.size(); index++) {
    const float gap = parts[index].box.left - parts[index - 1].box.right;
    if (gap > 1.5f * line.size || (gap >= 0 && parts[index].isNumeric())) return &parts[index];
  }
  return parts.size() > 2 && !parts[1].isWordy() && !parts[0].isWordy() ? &parts[1] : nullptr;
}

float pitchAbove(Lines flow, size_t index) {
  return (flow[index - 1].baseline - flow[index].baseline) / std::min(flow[index - 1].size, flow[index].size);
}

// Whether a line of one cell is a bare total, or the rest of a wrapped cell of the last row.
bool endsTable(Lines flow, size_t index, float left, float secondColumn) {
  const Line &line = flow[index], &above = flow[index - 1];
  if (line.table() || secondCell(line) || line.size < 0.95f * above.size) return false;
  const float pitch = pitchAbove(flow, index);
  if (line.fragments[0].isNumeric() && std::abs(line.box.right - above.box.right) < 1) return pitch < 2.6f;
  const bool isLabel = line.box.right < secondColumn && line.fragments[0].startsLowerCase();
  return pitch < 1.35f && (isLabel || line.box.left > left + 3 * line.size);
}

// The end of the run that starts at `first`. Labels, and wrapped or spanning cells, may lie between its rows.
size_t findRunEnd(Lines flow, size_t first) {
  size_t last = first + 1;
  float left = flow[first].box.left;
  float second = secondCell(flow[first])->box.left;
  size_t crossing = 0;
  for (size_t index = last; index < flow.size() && index - last < 10; index++) {
    const Line& line = flow[index];
    if (line.table() || pitchAbove(flow, index) > 3.6f) break;
    if (const Fragment* cell = secondCell(line)) {
      const bool isHeaderAgain = crossing > 0 && (!cell->isNumeric() || cell->words[0].year);
      if (isHeaderAgain) break;
      last = index + 1;
      left = std::min(left, line.box.left);
      second = cell->box.left;
      crossing = 0;
    } else if (line.box.left < left + 2 * line.size && line.box.right > second &&
               line.firstWord().kind != WordKind::Leader) {
      if (++crossing > 1) break;
    }
  }
  while (last < flow.size() && endsTable(flow, last, left, second)) last++;
  return last;
}

// Headings over the columns of values, on lines of their own.
size_t findRunStart(Lines flow, size_t first, size_t last, size_t floor) {
  const Lines run = flow.subspan(first, last - first);
  const Box box = boundsOf(run);
  std::vector<float> labelEnds;
  for (const Line& line : run) {
    if (line.fragments.size() > 1) labelEnds.push_back(line.fragments[0].box.right);
  }
  const float labelEnd = quantile(labelEnds, 0.5f, box.left);
  for (; first > floor && last - first < run.size() + 4; first--) {
    const Line& line = flow[first - 1];
    if (line.table() || pitchAbove(flow, first) > 2.1f || line.size > 1.15f * flow[first].size) break;
    const bool isCentred = std::abs(line.box.center().x - box.center().x) < line.size;
    if (line.box.left < labelEnd || line.box.right > box.right + line.size || isCentred) break;
  }
  return first;
}

// The share of cells that start, end or are centred where the cell above them does.
float alignedShare(const Table& table) {
  size_t pairs = 0, aligned = 0;
  for (size_t column = 1; column < table.columnCount(); column++) {
    const Piece* above = nullptr;
    for (const auto& row : table.rows) {
      if (row[column].empty()) continue;
      const Piece& piece = row[column][0];
      if (above) {
        const Box &a = above->box, &b = piece.box;
        const float offset =
            std::min({std::abs(a.left - b.left), std::abs(a.right - b.right), std::abs(a.center().x - b.center().x)});
        pairs++;
        aligned += offset < (piece.isNumeric() ? 0.7f : 0.2f) * piece.size;
      }
      above = &piece;
    }
  }
  return aligned / static_cast<float>(std::max<size_t>(1, pairs));
}

bool isFormula(const Pieces& cell) {
  return std::ranges::any_of(cell,
                             [](const Piece& piece) { return std::ranges::any_of(piece.words, &Word::mathematical); });
}

bool hasLeaders(const Line& line) {
  size_t dots = 0;
  for (const Fragment& fragment : line.fragments) {
    for (const Word& word : fragment.words) dots += word.dots > 3 || word.length() == 1 ? word.dots : 0;
  }
  return dots > 4;
}

// Rules across the table: between its lines, and just outside it.
std::pair<size_t, size_t> countRules(Lines lines, const Box& box, const RuleSet& level) {
  const auto count = [&](float low, float high) -> size_t {
    return std::ranges::count_if(level.between(low, high), [&](const Rule& rule) {
      return std::min(rule.to, box.right) - std::max(rule.from, box.left) > 0.8f * box.width();
    });
  };
  const size_t inner = count(lines.back().middle(), lines.front().middle());
  return {inner, count(box.bottom - lines.back().size, box.top + lines.front().size) - inner};
}

bool isPlausible(const Table& table, Lines lines, const Rules& rules) {
  const size_t filled = table.filledCells();
  const size_t numbers = table.numericCells();
  const size_t rows = table.fullRows();
  const auto [innerRules, outerRules] = countRules(lines, table.box, rules.level);
  const bool isRuled = innerRules > 0 && rows >= 2 && (rows > 2 || table.columnCount() > 2);
  const auto most = [&](auto test) { return 2 * std::ranges::count_if(lines, test) > std::ssize(lines); };
  if (table.density() < 0.4f || 2 * rows < table.rows.size()) return false;
  // The loose spaces of justified prose line up now and then.
  const bool mayBeProse = 2 * table.countCells([](const Pieces& cell) { return cell[0].startsLowerCase(); }) > filled;
  if (alignedShare(table) < (isRuled ? 0.4f : (mayBeProse ? 0.85f : 0.6f))) return false;
  if (isRuled && innerRules + outerRules > 1) return true;
  if (6 * table.countCells(isFormula) > filled || (3 * numbers < 2 * filled && most(isCode))) return false;
  // A list of contents, with one number to a line, reads as well line by line.
  const size_t values = std::ranges::count_if(table.rows, [](const auto& row) {
    return std::ranges::count_if(row.begin() + 1, row.end(), isNumber) > (row.size() > 2);
  });
  if (most(hasLeaders) && (table.columnCount() == 2 || 2 * values < rows)) return false;
  if (isRuled) return true;
  if (table.columnCount() > 2) return rows >= 3 || (rows == 2 && filled >= 6 && 3 * numbers >= filled);
  // Two columns of words are more often a list or a form.
  return rows >= 4 && values >= 0.7f * rows;
}

}  // namespace

std::vector<AlignedTable> findAlignedTables(Lines flow, const Rules& rules, const Figures& figures) {
  std::vector<AlignedTable> tables;
  for (size_t index = 0; index < flow.size();) {
    if (flow[index].table() || !secondCell(flow[index])) {
      index++;
      continue;
    }
    const size_t last = findRunEnd(flow, index);
    const size_t first = findRunStart(flow, index, last, tables.empty() ? 0 : tables.back().last);
    const Lines lines = flow.subspan(first, last - first);
    std::optional<Table> table = buildTable(lines, rules);
    if (table && isPlausible(*table, lines, rules) && !figures.fill(table->box)) {
      tables.push_back({first, last, std::move(*table)});
    }
    index = last;
  }
  return tables;
}

}  // namespace pincer::layout

#include "layout/table.h"

#include <cmath>

#include "layout/table_rows.h"

namespace pincer::layout {
namespace {

using Cells = std::vector<std::vector<Pieces>>;

// Scattered labels would otherwise make a table that grows with the square of their number.
constexpr size_t kMostCellsPerPiece = 12;

void moveInto(Pieces& target, Pieces& source) {
  target.insert(target.end(), source.begin(), source.end());
  source.clear();
}

// The short lines of a wrapped cell go with its widest.
std::vector<Pieces> toCells(const TableRow& row, size_t columnCount) {
  std::vector<size_t> spanStart(columnCount, SIZE_MAX);
  for (const TableLine& line : row.lines) {
    for (const Piece& piece : line.pieces) {
      for (size_t column = piece.first; column <= piece.last; column++) {
        spanStart[column] = std::min(spanStart[column], piece.first);
      }
    }
  }
  std::vector<Pieces> cells(columnCount);
  for (const TableLine& line : row.lines) {
    for (const Piece& piece : line.pieces)
      cells[piece.isNumeric() ? piece.first : spanStart[piece.first]].push_back(piece);
  }
  return cells;
}

// The columns of one row, and the rules near it.
struct RowFrame {
  std::span<const Border> borders;
  const Box& box;
  const Rules& rules;
  bool isHeader;
  float nextMiddle;  // Of the next row's first line.

  float leftOf(size_t column) const { return column == 0 ? box.left : borders[column - 1].right; }
  float rightOf(size_t column) const { return column == borders.size() ? box.right : borders[column].left; }
  bool isRuled(size_t border, float y) const {
    const float x = borders[border].x();
    return borders[border].ruled && rules.upright.separates(x - kRuleReach, x + 2 * kRuleReach, y);
  }
};

// The first column of a cell that the upright rules leave open.
size_t findRuledStart(std::span<const Pieces> cells, size_t column, const RowFrame& frame) {
  const float middle = cells[column].back().middle();
  const bool isAlone = std::ranges::count_if(cells, &Pieces::empty) + 1 == std::ssize(cells);
  const auto isOpen = [&](size_t border) {
    return frame.borders[border].ruled && !frame.isRuled(border, middle) &&
           (frame.isRuled(border, frame.nextMiddle) || (isAlone && frame.isHeader));
  };
  size_t first = column;
  while (first > 0 && cells[first - 1].empty() && isOpen(first - 1)) first--;
  // With no rule between it and the text before it, the row has no cells to go by.
  return first > 0 && !cells[first - 1].empty() && isOpen(first - 1) ? column : first;
}

// The first of the free columns that a heading is centred over, if it is underlined or too wide for one.
size_t findCentredStart(std::span<const Pieces> cells, size_t column, const RowFrame& frame) {
  constexpr size_t kFarthest = 12;
  const Piece& piece = cells[column].back();
  const float center = piece.box.center().x;
  const auto rules = frame.rules.level.between(frame.nextMiddle, piece.middle());
  const auto rule =
      std::ranges::find_if(rules, [&](const Rule& line) { return line.from < center && center < line.to; });
  if (rule == rules.end() && piece.first == piece.last) return column;
  const auto isFree = [&](size_t other) {
    const float x = (frame.leftOf(other) + frame.rightOf(other)) / 2;
    return cells[other].empty() && !frame.isRuled(other < column ? other : other - 1, piece.middle()) &&
           (rule == rules.end() || (rule->from < x && x < rule->to));
  };
  size_t low = column, high = column;
  while (low > 1 && column - low < kFarthest && isFree(low - 1)) low--;
  while (high + 1 < cells.size() && high - column < kFarthest && isFree(high + 1)) high++;
  // The columns up to the next heading are shared with it.
  const auto next = std::ranges::find_if_not(cells.subspan(high + 1), &Pieces::empty);
  const float limit = next == cells.end() ? frame.box.right : next->back().box.center().x;
  for (size_t first = low; first < column; first++) {
    for (size_t last = piece.last; last <= high; last++) {
      const float right = frame.rightOf(last);
      const bool isFair = next == cells.end() || right - center < 0.65f * (limit - center);
      if (isFair && std::abs((frame.leftOf(first) + right) / 2 - center) < 1.2f * piece.size) return first;
    }
  }
  return column;
}

// Text that spans columns moves to the first of them.
void joinAcross(std::vector<Pieces>& cells, const RowFrame& frame, bool isAboveHeadings) {
  for (size_t column = 1; column < cells.size(); column++) {
    if (cells[column].empty() || (!frame.isHeader && isNumber(cells[column]))) continue;
    size_t first = findRuledStart(cells, column, frame);
    if (first == column && isAboveHeadings) first = findCentredStart(cells, column, frame);
    if (first < column) moveInto(cells[first], cells[column]);
  }
}

// A cell spans rows where the rule between them stops short of it. Its text moves to the first.
void joinDown(Cells& cells, std::span<const TableRow> rows, size_t column, const RuleSet& level) {
  for (size_t row = 1; row < rows.size(); row++) {
    Pieces& cell = cells[row][column];
    if (cell.empty() || (isNumber(cell) && column > 0 && !rows[row].isHeader)) continue;
    const auto isOpen = [&](size_t below) {
      const float low = rows[below].lines.front().middle, high = rows[below - 1].lines.back().middle;
      const bool isRuledElsewhere = std::ranges::any_of(level.between(low, high), [&](const Rule& rule) {
        return rule.from > cell[0].box.right || rule.to < cell[0].box.left;
      });
      return rows[below].isHeader == rows[below - 1].isHeader && isRuledElsewhere &&
             !level.separates(low, high, cell[0].box.center().x);
    };
    constexpr size_t kLongestSpan = 24;
    size_t first = row;
    while (first > 0 && row - first < kLongestSpan && isOpen(first) && cells[first - 1][column].empty()) first--;
    if (first > 0 && isOpen(first) && !cells[first - 1][column].empty()) {
      const Piece& above = cells[first - 1][column].back();
      const bool isNextLine = above.middle() - cell[0].middle() < 1.35f * above.size && above.last == cell[0].last;
      const bool isAlone = rows[row].lines.front().pieces.size() == 1;
      if (isNextLine && (rows[row].isHeader || cell[0].startsLowerCase() || isAlone)) {
        moveInto(cells[first - 1][column], cell);
      }
    } else if (first < row) {
      moveInto(cells[first][column], cell);
    }
  }
}

// Dots that lead from a label to its value say nothing in a cell.
Words withoutLeaders(Words words) {
  const auto isDots = [](const Word& word) {
    return (word.kind == WordKind::Leader || word.length() == 1) && word.first == '.' && word.last == '.';
  };
  size_t end = words.size();
  while (end > 1 && isDots(words[end - 1])) end--;
  return words.size() - end > 2 || words.back().kind == WordKind::Leader ? words.first(end) : words;
}

void dropEmpty(Cells& cells) {
  std::erase_if(cells, [](const auto& row) { return std::ranges::all_of(row, &Pieces::empty); });
  size_t kept = 0;
  for (size_t column = 0; column < cells.front().size(); column++) {
    if (std::ranges::all_of(cells, [&](const auto& row) { return row[column].empty(); })) continue;
    for (auto& row : cells) std::swap(row[kept], row[column]);
    kept++;
  }
  for (auto& row : cells) row.resize(kept);
}

}  // namespace

size_t Table::fullRows() const {
  return std::ranges::count_if(
      rows, [](const auto& row) { return row.size() - std::ranges::count_if(row, &Pieces::empty) > 1; });
}

std::optional<Table> buildTable(Lines lines, const Rules& rules) {
  if (lines.size() < 2) return {};
  const std::vector<Border> borders = findBorders(lines, rules);
  if (borders.empty()) return {};
  const std::vector<TableLine> placed = placeInColumns(lines, borders);
  const std::vector<TableRow> rows = findRows(placed, borders, rules.level);
  size_t pieces = 0;
  for (const TableLine& line : placed) pieces += line.pieces.size();
  if (rows.size() * (borders.size() + 1) > kMostCellsPerPiece * pieces) return {};

  const Box box = boundsOf(lines);
  Cells cells;
  for (size_t row = 0; row < rows.size(); row++) {
    cells.push_back(toCells(rows[row], borders.size() + 1));
    if (row + 1 == rows.size()) break;
    const TableRow& next = rows[row + 1];
    joinAcross(cells[row], {borders, box, rules, rows[row].isHeader, next.lines.front().middle}, next.isHeader);
  }
  for (size_t column = 0; column <= borders.size(); column++) joinDown(cells, rows, column, rules.level);
  dropEmpty(cells);
  if (cells.size() < 2 || cells.front().size() < 2) return {};
  return Table{std::move(cells), box};
}

Block toBlock(const Table& table, const TextSource& source) {
  Block block;
  block.kind = BlockKind::Table;
  block.box = table.box;
  for (const auto& row : table.rows) {
    auto& cells = block.rows.emplace_back();
    for (const Pieces& pieces : row) {
      TextBuilder text(source);
      Box box = pieces.empty() ? Box{table.box.left, table.box.top, table.box.left, table.box.top} : pieces[0].box;
      for (const Piece& piece : pieces) {
        text.add(withoutLeaders(piece.words), u" ");
        box = box.joined(piece.box);
      }
      cells.push_back({.text = text.finish(), .box = box, .header = block.rows.size() == 1});
      if (!pieces.empty()) block.size = pieces[0].size;
    }
  }
  return block;
}

}  // namespace pincer::layout

#include "layout/table.h"

#include "layout/table_rows.h"

namespace pincer::layout {
namespace {

using Cells = std::vector<std::vector<Cell>>;

// Scattered labels would otherwise make a table that grows with the square of their number.
constexpr size_t kMostCellsPerPiece = 12;

void moveInto(Cell& target, Cell& source) {
  target.insert(target.end(), source.begin(), source.end());
  source.clear();
}

bool isNumber(const Cell& cell) { return !cell.empty() && cell.back().isNumeric(); }

// Text that is centred over several columns moves to the first. The rules around it, or under it, show which they are.
void joinAcross(std::vector<Cell>& cells, const TableRow& row, float nextMiddle, std::span<const Border> borders,
                const Rules& rules) {
  const auto isRuled = [&](const Border& border, float y) {
    return rules.upright.separates(border.x() - kRuleReach, border.x() + 2 * kRuleReach, y);
  };
  for (size_t column = 1; column < cells.size(); column++) {
    if (cells[column].empty() || (!row.isHeader && isNumber(cells[column]))) continue;
    const Piece& piece = cells[column].back();
    const auto isOpen = [&](size_t index) {
      const Border& border = borders[index];
      if (border.ruled) return !isRuled(border, piece.middle()) && isRuled(border, nextMiddle);
      return row.isHeader && index > 0 &&
             std::ranges::any_of(rules.level.between(nextMiddle, piece.middle()), [&](const Rule& rule) {
               return rule.from > borders[0].left && rule.from < border.left - piece.size && rule.to > piece.box.left;
             });
    };
    size_t first = column;
    while (first > 0 && cells[first - 1].empty() && isOpen(first - 1)) first--;
    // A rule that several headings share says nothing about any of them.
    const bool isShared = first > 0 && !cells[first - 1].empty() && isOpen(first - 1);
    if (first < column && !isShared) moveInto(cells[first], cells[column]);
  }
}

// A cell spans rows where the rule between them stops short of it. Its text moves to the first.
void joinDown(Cells& cells, std::span<const TableRow> rows, size_t column, const RuleSet& level) {
  for (size_t row = 1; row < rows.size(); row++) {
    Cell& cell = cells[row][column];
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

void dropEmpty(Cells& cells) {
  std::erase_if(cells, [](const auto& row) { return std::ranges::all_of(row, &Cell::empty); });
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
      rows, [](const auto& row) { return row.size() - std::ranges::count_if(row, &Cell::empty) > 1; });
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

  Cells cells(rows.size(), std::vector<Cell>(borders.size() + 1));
  for (size_t row = 0; row < rows.size(); row++) {
    std::vector<size_t> spanStart(borders.size() + 1, SIZE_MAX);
    for (const TableLine& line : rows[row].lines) {
      for (const Piece& piece : line.pieces) {
        for (size_t column = piece.first; column <= piece.last && piece.last > piece.first; column++) {
          spanStart[column] = std::min(spanStart[column], piece.first);
        }
      }
    }
    for (const TableLine& line : rows[row].lines) {
      for (const Piece& piece : line.pieces) {
        cells[row][piece.isNumeric() ? piece.first : std::min(piece.first, spanStart[piece.first])].push_back(piece);
      }
    }
    if (row + 1 < rows.size()) joinAcross(cells[row], rows[row], rows[row + 1].lines.front().middle, borders, rules);
  }
  for (size_t column = 0; column <= borders.size(); column++) joinDown(cells, rows, column, rules.level);
  dropEmpty(cells);
  if (cells.size() < 2 || cells.front().size() < 2) return {};
  return Table{std::move(cells), boundsOf(lines)};
}

Block toBlock(const Table& table, const TextSource& source) {
  Block block;
  block.kind = BlockKind::Table;
  block.box = table.box;
  for (const auto& row : table.rows) {
    auto& texts = block.rows.emplace_back();
    for (const Cell& cell : row) {
      TextBuilder text(source);
      for (const Piece& piece : cell) text.add(piece, u" ");
      texts.push_back(text.finish());
      if (!cell.empty()) block.size = cell[0].size;
    }
  }
  return block;
}

}  // namespace pincer::layout

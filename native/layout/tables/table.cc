#include "layout/characters.h"
#include "layout/tables/stages.h"

namespace pincer::layout {
namespace {

// Scattered labels would otherwise make a table that grows with the square of their number.
constexpr size_t kMaxSlotsPerPiece = 12;
// Fewer dots than this may be an ellipsis.
constexpr size_t kMinLeaderDots = 4;

// Removes the rows in which no cell starts, and shortens the cells that cover them.
void dropEmptyRows(SlotRows& rows) {
  std::vector<size_t> keptBefore{0};
  const auto isEmpty = [](const auto& row) {
    return std::ranges::all_of(row, [](const Slot& slot) { return slot.pieces.empty(); });
  };
  for (const auto& row : rows) keptBefore.push_back(keptBefore.back() + !isEmpty(row));
  for (size_t row = 0; row < rows.size(); row++) {
    for (Slot& slot : rows[row]) slot.rowSpan = keptBefore[row + slot.rowSpan] - keptBefore[row];
  }
  std::erase_if(rows, isEmpty);
}

void dropEmptyColumns(Table& table) {
  std::vector<size_t> keptBefore{0};
  for (size_t column = 0; column < table.columnCount(); column++) {
    const auto starts = [&](const auto& row) { return !row[column].pieces.empty(); };
    keptBefore.push_back(keptBefore.back() + std::ranges::any_of(table.rows, starts));
  }
  const size_t count = table.columnCount(), kept = keptBefore.back();
  if (kept == count) return;
  for (size_t column = 0; column < count; column++) {
    const size_t target = keptBefore[column];
    if (target == keptBefore[column + 1]) continue;
    table.borders[target] = table.borders[column];
    for (auto& row : table.rows) {
      row[column].colSpan = keptBefore[column + row[column].colSpan] - target;
      std::swap(row[target], row[column]);
    }
  }
  for (auto& row : table.rows) row.resize(kept);
  table.borders.erase(table.borders.begin() + kept, table.borders.end() - 1);
}

// Dots that lead from a label to its value say nothing in a cell. They may be words, or the end of one.
void addWithoutLeaders(Words words, const Glyphs& glyphs, std::vector<Word>& kept) {
  size_t dots = 0, count = words.size();
  uint32_t end = 0;
  for (; count > 0; count--) {
    const Word& word = words[count - 1];
    for (end = word.end; end > word.begin && isAnyOf(glyphs.list[end - 1].code, u".…"); end--) {
      dots += glyphs.list[end - 1].code == '.' ? 1 : 3;
    }
    if (end > word.begin) break;
  }
  const bool hasLeaders = dots >= kMinLeaderDots;
  kept.insert(kept.end(), words.begin(), hasLeaders ? words.begin() + count : words.end());
  // One dot ends an abbreviation.
  if (hasLeaders && count > 0 && kept.back().end - end > 1) {
    kept.back().end = end;
    kept.back().last = glyphs.list[end - 1].code;
  }
}

// One row, with the type of the next, and with no words over numbers.
bool isHeaderInDoubt(const Table& table) {
  if (table.headerRows != 1) return false;
  for (size_t column = 1; column < table.columnCount(); column++) {
    const Slot &heading = table.rows[0][column], &cell = table.rows[1][column];
    if (heading.pieces.empty() || cell.pieces.empty()) continue;
    const Piece &upper = heading.pieces[0], &lower = cell.pieces[0];
    if (upper.tag().header || upper.content != lower.content || isBold(upper) != isBold(lower)) return false;
  }
  return true;
}

// The y of each row's top, and of the last one's bottom.
std::vector<float> findRowBorders(const Table& table) {
  std::vector<float> borders{table.box.top};
  float bottomAbove = 0;
  for (const auto& row : table.rows) {
    const auto isOwn = [](const Slot& slot) { return !slot.pieces.empty() && slot.rowSpan == 1; };
    const bool hasOwn = std::ranges::any_of(row, isOwn);
    std::optional<Box> box;
    for (const Slot& slot : row) {
      if (hasOwn ? isOwn(slot) : !slot.pieces.empty()) box = slot.box().joined(box.value_or(slot.box()));
    }
    if (&row != &table.rows.front()) borders.push_back(std::min(borders.back(), (bottomAbove + box->top) / 2));
    bottomAbove = box->bottom;
  }
  borders.push_back(std::min(borders.back(), table.box.bottom));
  return borders;
}

}  // namespace

void setSpan(SlotRows& rows, size_t row, size_t column, size_t rowSpan, size_t colSpan) {
  for (size_t down = 0; down < rowSpan; down++) {
    for (size_t across = 0; across < colSpan; across++) rows[row + down][column + across].covered = down + across > 0;
  }
  rows[row][column].rowSpan = rowSpan;
  rows[row][column].colSpan = colSpan;
}

float Table::density() const {
  const auto body = std::span(rows).subspan(headerRows);
  size_t filled = 0;
  for (const auto& row : body)
    filled += std::ranges::count_if(row, [](const Slot& slot) { return !slot.pieces.empty(); });
  // The header counts as half a row that is full.
  return (filled + (headerRows > 0) * columnCount() / 2.f) / ((body.size() + (headerRows > 0) / 2.f) * columnCount());
}

size_t Table::fullRows() const {
  return std::ranges::count_if(rows, [](const auto& row) {
    return std::ranges::count_if(row, [](const Slot& slot) { return !slot.pieces.empty(); }) > 1;
  });
}

std::optional<Table> buildTable(Lines source, const Evidence& evidence) {
  if (source.size() < 2) return {};
  const std::vector<TableLine> lines = toTableLines(source, evidence.upright, evidence.glyphs);
  // The header is told from the body by columns, and the columns are then taken again from the body alone.
  std::vector<Column> columns = findColumns({}, lines, evidence);
  if (columns.size() < 2) return {};
  std::vector<TableLine> placed = lines;
  placeInColumns(placed, columns, evidence.glyphs);
  const size_t headerEnd = findHeaderEnd(placed, columns, evidence);
  const TableLines header = TableLines(lines).first(headerEnd);
  placed.assign(lines.begin() + headerEnd, lines.end());
  if (headerEnd > 0) columns = findColumns(header, placed, evidence);
  if (columns.size() < 2) return {};
  placeInColumns(placed, columns, evidence.glyphs);

  const std::vector<TableLines> rows = findRows(placed, columns, evidence);
  size_t pieces = 0;
  for (const TableLine& line : lines) pieces += line.pieces.size();
  if (rows.size() * columns.size() > kMaxSlotsPerPiece * pieces) return {};

  Table table{buildHeader(header, placed.front().middle, columns, evidence), 0, {}, boundsOf(source)};
  table.headerRows = table.rows.size();
  SlotRows body = buildBody(rows, columns, evidence);
  dropEmptyRows(body);
  std::ranges::move(body, std::back_inserter(table.rows));
  for (const Column& column : columns) table.borders.push_back(std::max(column.start, table.box.left));
  table.borders.push_back(table.box.right);
  dropEmptyColumns(table);
  if (table.rows.size() < 2 || table.columnCount() < 2) return {};
  return table;
}

Block toBlock(const Table& table, const TextSource& source) {
  Block block;
  block.kind = BlockKind::Table;
  block.box = table.box;
  block.headerInDoubt = isHeaderInDoubt(table);
  const std::vector<float> tops = findRowBorders(table);
  std::vector<Word> words;
  for (size_t row = 0; row < table.rows.size(); row++) {
    auto& cells = block.rows.emplace_back();
    cells.reserve(table.columnCount());
    for (size_t column = 0; column < table.columnCount(); column++) {
      const Slot& slot = table.rows[row][column];
      if (slot.covered) continue;
      words.clear();
      for (const Piece& piece : slot.pieces) addWithoutLeaders(piece.words, source.glyphs, words);
      // Dots alone stand for a missing value.
      if (words.empty() && !slot.pieces.empty()) words.assign(slot.pieces[0].words.begin(), slot.pieces[0].words.end());
      TextBuilder text(source);
      text.add(words, u" ");
      const Box box = Box::between({table.borders[column], tops[row]},
                                   {table.borders[column + slot.colSpan], tops[row + slot.rowSpan]});
      cells.push_back(
          {text.finish(), box, static_cast<int>(slot.rowSpan), static_cast<int>(slot.colSpan), row < table.headerRows});
      if (!slot.pieces.empty()) block.size = slot.pieces[0].size;
    }
  }
  return block;
}

}  // namespace pincer::layout

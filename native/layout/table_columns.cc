#include "layout/table_columns.h"

#include <cmath>
#include <functional>
#include <map>

namespace pincer::layout {
namespace {

using Row = std::vector<const Fragment*>;

struct Column {
  float left;
  float right;
  std::vector<size_t> rows;  // Those with text in it.
  size_t numbers = 0;
  size_t markers = 0;
};

// The fullest rows set the columns. What then covers two of them is a span, and does not join them.
std::vector<Column> gatherColumns(std::vector<Row> rows) {
  std::ranges::stable_sort(rows, std::greater(), [](const Row& row) {
    return row.size() + std::ranges::count_if(row, &Fragment::isNumeric);
  });
  std::map<float, Column> byRight;
  for (size_t row = 0; row < rows.size(); row++) {
    for (const Fragment* fragment : rows[row]) {
      const Box& box = fragment->box;
      const auto found = byRight.upper_bound(box.left);
      const auto overlaps = [&](auto at) { return at != byRight.end() && at->second.left < box.right; };
      Column column{box.left, box.right, {}};
      if (overlaps(found)) {
        if (overlaps(std::next(found))) continue;
        column = std::move(byRight.extract(found).mapped());
      }
      column.left = std::min(column.left, box.left);
      column.right = std::max(column.right, box.right);
      if (column.rows.empty() || column.rows.back() != row) column.rows.push_back(row);
      column.numbers += fragment->isNumeric();
      column.markers += fragment->isMarker() && !fragment->isNumeric();
      byRight.emplace(column.right, std::move(column));
    }
  }
  std::vector<Column> columns;
  for (auto& [right, column] : byRight) columns.push_back(std::move(column));
  return columns;
}

size_t countSharedRows(const Column& a, const Column& b) {
  return std::ranges::count_if(b.rows, [&](size_t row) { return std::ranges::binary_search(a.rows, row); });
}

bool areApart(const Column& before, const Column& after, size_t rowCount, bool isBetweenRules) {
  const size_t shared = countSharedRows(before, after);
  if (before.markers == before.rows.size() && isBetweenRules) return false;
  const bool isNumeric = std::max(before.numbers, after.numbers) >= 0.5f * after.rows.size();
  if (isBetweenRules) return shared >= 3 && shared >= (isNumeric ? 0.4f : 0.8f) * rowCount;
  // A heading that is aligned otherwise than its values makes a column of its own.
  return shared > 0 || std::min(before.rows.size(), after.rows.size()) > 2;
}

void addGaps(std::vector<Row> rows, bool isBetweenRules, std::vector<Border>& borders) {
  const size_t rowCount = rows.size();
  std::vector<Column> columns = gatherColumns(std::move(rows));
  for (size_t index = 1; index < columns.size(); index++) {
    Column& before = columns[index - 1];
    Column& after = columns[index];
    if (areApart(before, after, rowCount, isBetweenRules)) {
      borders.push_back({before.right, after.left, false});
    } else if (before.rows.size() > after.rows.size()) {
      before.right = after.right;
      after = std::move(before);
    }
  }
}

std::vector<float> findWalls(Lines lines, const RuleSet& upright) {
  const Box box = boundsOf(lines);
  std::vector<float> walls;
  for (const Rule& rule : upright.between(box.left + 1, box.right - 1)) {
    const auto below = std::ranges::lower_bound(lines, rule.to, std::greater(), &Line::middle);
    const bool passesText = below != lines.end() && below->middle() >= rule.from;
    if (passesText && (walls.empty() || rule.at > walls.back() + 2 * kRuleReach)) walls.push_back(rule.at);
  }
  return walls;
}

bool isEveryRowRuled(Lines lines, const RuleSet& level) {
  size_t filled = 0, ruled = 0;
  for (size_t index = 1; index < lines.size(); index++) {
    filled += lines[index].fragments.size() > 1;
    ruled += !level.between(lines[index].middle(), lines[index - 1].middle()).empty();
  }
  return ruled >= 0.6f * filled;
}

size_t columnAt(std::span<const Border> borders, float x) {
  return std::ranges::upper_bound(borders, x, {}, &Border::x) - borders.begin();
}

Piece toPiece(Words words, std::span<const Border> borders) {
  Piece piece{Fragment(words), 0, 0};
  const float slack = std::min(0.3f * piece.size, piece.box.width() / 2);
  piece.first = columnAt(borders, piece.box.left + slack);
  piece.last = columnAt(borders, piece.box.right - slack);
  // Reaching into the free strip is not yet covering the next column.
  if (piece.last > piece.first && piece.box.right <= borders[piece.last - 1].right) piece.last--;
  if (piece.last > piece.first && piece.box.left >= borders[piece.first].left) piece.first++;
  return piece;
}

// Whether `whole`, which covers several columns, is really two cells that meet between these words.
bool isCellBreak(const Piece& whole, const Word& last, const Word& next, std::span<const Border> borders,
                 bool isAmongNumbers) {
  const auto border = std::ranges::lower_bound(borders, last.box.right - 1, {}, &Border::right);
  if (border == borders.end() || border->left > next.box.left + 1 || next.box.left < last.box.right) return false;
  if (next.box.left - last.box.right > (last.face.monospace ? 0.9f : 0.42f) * next.size) return true;
  const bool isValue = isAmongNumbers && &next == &whole.words.back() && !next.year;
  if (next.kind == WordKind::Number && (last.kind != WordKind::Text || isValue)) return true;
  const auto meets = [](float a, float b) { return std::abs(a - b) < 0.5f; };
  const bool startsFlush = whole.first > 0 && meets(whole.box.left, borders[whole.first - 1].right);
  const bool endsFlush = whole.last < borders.size() && meets(whole.box.right, borders[whole.last].left);
  const bool endsColumn = meets(last.box.right, border->left);
  return meets(next.box.left, border->right) ? startsFlush || endsColumn : endsFlush && endsColumn;
}

}  // namespace

std::vector<Border> findBorders(Lines lines, const Rules& rules) {
  const std::vector<float> walls = findWalls(lines, rules.upright);
  std::vector<std::vector<Row>> bays(walls.size() + 1);
  if (walls.empty() || !isEveryRowRuled(lines, rules.level)) {
    for (const Line& line : lines) {
      size_t lastBay = bays.size();
      for (const Fragment& fragment : line.fragments) {
        const size_t bay = std::ranges::upper_bound(walls, fragment.box.left + 1) - walls.begin();
        if (bay < walls.size() && fragment.box.right > walls[bay] + 1) continue;
        if (fragment.words.size() == 1 && fragment.words[0].kind == WordKind::Leader) continue;
        if (bay != lastBay) bays[bay].emplace_back();
        bays[lastBay = bay].back().push_back(&fragment);
      }
    }
  }
  std::vector<Border> borders;
  for (size_t bay = 0; bay < bays.size(); bay++) {
    addGaps(std::move(bays[bay]), !walls.empty(), borders);
    if (bay < walls.size()) borders.push_back({walls[bay], walls[bay], true});
  }
  return borders;
}

std::vector<TableLine> placeInColumns(Lines lines, std::span<const Border> borders) {
  std::vector<TableLine> placed;
  for (const Line& line : lines) {
    const bool hasNumbers = std::ranges::any_of(line.fragments, &Fragment::isNumeric);
    std::vector<Piece> pieces;
    for (const Fragment& fragment : line.fragments) {
      const Words words = fragment.words;
      const Piece whole = toPiece(words, borders);
      size_t first = 0;
      for (size_t next = 1; next < words.size() && whole.last > whole.first; next++) {
        if (!isCellBreak(whole, words[next - 1], words[next], borders, hasNumbers)) continue;
        pieces.push_back(toPiece(words.subspan(first, next - first), borders));
        first = next;
      }
      pieces.push_back(first == 0 ? whole : toPiece(words.subspan(first), borders));
    }
    placed.push_back({std::move(pieces), line.middle(), line.size});
  }
  return placed;
}

}  // namespace pincer::layout

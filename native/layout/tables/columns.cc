#include <cmath>
#include <functional>
#include <map>

#include "layout/tables/stages.h"

namespace pincer::layout {
namespace {

// Between two upright rules, a gap parts columns if this share of the lines have text on both sides of it.
constexpr float kMinSharedNumberLines = 0.4f;
constexpr float kMinSharedTextLines = 0.8f;
// Every row is ruled off if this share of the lines with several pieces have a rule above.
constexpr float kMinRuledLines = 0.6f;
// A space wider than this, where a column ends, parts two cells.
constexpr float kMaxSpaceEms = 0.42f;
constexpr float kMaxMonospaceEms = 0.9f;
// Edges this close are flush.
constexpr float kFlushPoints = 0.5f;
// Text may reach this far over a border without covering the next column.
constexpr float kOverhangEms = 0.3f;
// In a grid, rules part this share of the columns.
constexpr float kMinGridShare = 0.66f;

// No more lines than this are compared with each rule.
constexpr size_t kLinesCompared = 64;

using Row = std::vector<const Piece*>;

// Pieces that lie over one another.
struct Stack {
  float left;
  float right;
  std::vector<size_t> rows;  // Those with text in it, in order.
  size_t values = 0;
  size_t prefixes = 0;  // Currency signs, bullets and boxes, which belong to what follows.
  size_t suffixes = 0;
  size_t bridges = 0;  // Pieces that start in it and reach the next.

  bool isNumeric() const { return 2 * values >= rows.size(); }
};

bool isPrefix(const Piece& piece, const Piece* next) {
  if (piece.isTick()) return next && next->isText() && next->box.left - piece.box.right < kMaxTickSpaceEms * next->size;
  return piece.content == Content::Prefix || (piece.isMarker() && piece.isText());
}

// The fullest rows set the stacks. What then covers two of them is a span, and does not join them.
std::vector<Stack> gatherStacks(std::vector<Row> rows) {
  std::vector<std::pair<ptrdiff_t, size_t>> order;
  for (const Row& row : rows)
    order.emplace_back(-std::ssize(row) - std::ranges::count_if(row, &Piece::isValue), order.size());
  std::ranges::sort(order);
  std::map<float, Stack> byRight;
  for (size_t row = 0; row < rows.size(); row++) {
    for (const Piece* piece : rows[order[row].second]) {
      const Box& box = piece->box;
      auto found = byRight.upper_bound(box.left);
      const auto overlaps = [&](auto at) { return at != byRight.end() && at->second.left < box.right; };
      if (!overlaps(found)) {
        found = byRight.emplace(box.right, Stack{box.left, box.right, {}}).first;
      } else if (overlaps(std::next(found))) {
        found->second.bridges += piece->isText();
        continue;
      } else if (box.right > found->first) {
        auto node = byRight.extract(found);
        node.key() = node.mapped().right = box.right;
        found = byRight.insert(std::move(node)).position;
      }
      Stack& stack = found->second;
      stack.left = std::min(stack.left, box.left);
      if (stack.rows.empty() || stack.rows.back() != row) stack.rows.push_back(row);
      stack.values += piece->isValue();
      stack.prefixes += isPrefix(*piece, piece == rows[order[row].second].back() ? nullptr : piece + 1);
      stack.suffixes += piece->content == Content::Suffix;
    }
  }
  std::vector<Stack> stacks;
  for (auto& [right, stack] : byRight) stacks.push_back(std::move(stack));
  return stacks;
}

// Whether a line of the header has one piece over each.
bool areHeadedApart(const Stack& before, const Stack& after, TableLines header) {
  return std::ranges::any_of(header, [&](const TableLine& line) {
    const auto next =
        std::ranges::lower_bound(line.pieces, before.right, {}, [](auto& piece) { return piece.box.left; });
    if (next == line.pieces.begin() || next == line.pieces.end()) return false;
    return next[-1].box.right > before.left - line.size && next[-1].box.right < after.left &&
           next->box.left < after.right + line.size;
  });
}

enum class Walls { None, Some, AroundEveryRow };

bool areApart(const Stack& before, const Stack& after, size_t rowCount, Walls walls, TableLines header) {
  const size_t shared =
      std::ranges::count_if(after.rows, [&](size_t row) { return std::ranges::binary_search(before.rows, row); });
  const bool isHeaded = areHeadedApart(before, after, header);
  if (!isHeaded && (before.prefixes >= before.rows.size() || after.suffixes >= after.rows.size())) return false;
  const bool areNumeric = before.isNumeric() && after.isNumeric();
  // A loose space in a justified label, which other labels run across.
  if (!isHeaded && !areNumeric && before.bridges > shared) return false;
  if (walls == Walls::AroundEveryRow) {
    return (isHeaded || areNumeric) && (before.isNumeric() || after.isNumeric()) && shared + isHeaded >= 2 &&
           shared >= kMinSharedNumberLines * rowCount;
  }
  if (isHeaded) return true;
  if (walls == Walls::Some) {
    const float share = before.isNumeric() || after.isNumeric() ? kMinSharedNumberLines : kMinSharedTextLines;
    return shared >= (areNumeric ? 2 : 3) && shared >= share * rowCount;
  }
  // A dash or a heading that is aligned otherwise than the values makes a stack of its own.
  return shared > 0 || (header.empty() && std::min(before.rows.size(), after.rows.size()) > 2);
}

void joinInto(Stack& before, const Stack& after) {
  const size_t count = before.rows.size();
  before.rows.insert(before.rows.end(), after.rows.begin(), after.rows.end());
  std::ranges::inplace_merge(before.rows, before.rows.begin() + count);
  before.rows.erase(std::unique(before.rows.begin(), before.rows.end()), before.rows.end());
  before.right = after.right;
  before.values += after.values;
  before.prefixes = after.prefixes;
  before.bridges = after.bridges;
}

// Whether more numbers lie across the rule's line than there are lines beside the rule. A scan has such stray strokes.
bool pointsAtValues(const Rule& rule, TableLines lines) {
  ptrdiff_t balance = 0;
  for (const TableLine& line : lines.first(std::min(lines.size(), kLinesCompared))) {
    const auto piece =
        std::ranges::lower_bound(line.pieces, rule.at + 1, {}, [](auto& part) { return part.box.right; });
    balance += piece != line.pieces.end() && piece->isValue() && piece->box.left < rule.at - 1;
    balance -= line.middle > rule.from && line.middle < rule.to;
  }
  return balance > 1;
}

// The upright rules that pass some line's text.
std::vector<float> findWalls(TableLines header, TableLines body, const Box& box, const RuleSet& upright) {
  std::vector<float> walls;
  for (const Rule& rule : upright.between(box.left + 1, box.right - 1)) {
    const auto passes = [&](TableLines lines) {
      const auto below = std::ranges::lower_bound(lines, rule.to, std::greater(), &TableLine::middle);
      return below != lines.end() && below->middle >= rule.from;
    };
    // The sides of a box to tick are no higher than its type.
    if (rule.to - rule.from < body.front().size) continue;
    if ((passes(body) || passes(header)) && (walls.empty() || rule.at > walls.back() + 2 * kRuleReach) &&
        !pointsAtValues(rule, body)) {
      walls.push_back(rule.at);
    }
  }
  return walls;
}

bool isEveryRowRuled(TableLines lines, const RuleSet& level) {
  size_t filled = 0, ruled = 0;
  for (size_t index = 1; index < lines.size(); index++) {
    filled += lines[index].pieces.size() > 1;
    ruled += !level.between(lines[index].middle, lines[index - 1].middle).empty();
  }
  return ruled >= kMinRuledLines * filled;
}

// The body's rows between each two walls. Text alone on its line may be a title over several columns, and is left out.
std::vector<std::vector<Row>> splitAtWalls(TableLines body, std::span<const float> walls) {
  std::vector<std::vector<Row>> bays(walls.size() + 1);
  float margin = INFINITY;
  for (const TableLine& line : body) {
    if (line.pieces.size() > 1) margin = std::min(margin, line.pieces[0].box.left);
  }
  for (const TableLine& line : body) {
    if (line.pieces.size() == 1 && line.pieces[0].isText() && line.pieces[0].box.right > margin) continue;
    size_t lastBay = bays.size();
    for (const Piece& piece : line.pieces) {
      const size_t bay = std::ranges::upper_bound(walls, piece.box.left + 1) - walls.begin();
      if (bay < walls.size() && piece.box.right > walls[bay] + 1) continue;
      if (piece.words.size() == 1 && piece.words[0].kind == WordKind::Leader) continue;
      if (bay != lastBay) bays[bay].emplace_back();
      bays[lastBay = bay].back().push_back(&piece);
    }
  }
  return bays;
}

// A heading with nothing under it, between headings that have, is an empty column.
void addEmptyColumns(std::vector<Column>& columns, TableLines header) {
  const auto fullest = std::ranges::max_element(header, {}, [](const TableLine& line) { return line.pieces.size(); });
  if (fullest == header.end()) return;
  const auto isHeaded = [&](const Column& column) {
    const auto next =
        std::ranges::lower_bound(fullest->pieces, column.left, {}, [](auto& piece) { return piece.box.right; });
    return next != fullest->pieces.end() && next->box.left < column.right;
  };
  for (const Piece& piece : fullest->pieces) {
    const auto next = std::ranges::lower_bound(columns, piece.box.left, {}, &Column::right);
    const bool hasNext = next != columns.end(), hasLast = next != columns.begin();
    if (hasNext && (next->left < piece.box.right || !isHeaded(*next))) continue;
    if (hasLast && next - 1 != columns.begin() && !isHeaded(next[-1])) continue;
    if ((hasLast && next[-1].ruled) || (hasNext && next->ruled)) continue;
    if (hasNext) next->start = (piece.box.right + next->left) / 2;
    columns.insert(next,
                   {piece.box.left, piece.box.right, hasLast ? (next[-1].right + piece.box.left) / 2 : -INFINITY});
  }
}

size_t columnAt(Columns columns, float x) {
  return std::ranges::upper_bound(columns.subspan(1), x, {}, &Column::start) - columns.subspan(1).begin();
}

Piece placed(Piece piece, Columns columns) {
  const float slack = std::min(kOverhangEms * piece.size, piece.box.width() / 2);
  piece.first = columnAt(columns, piece.box.left + slack);
  piece.last = columnAt(columns, piece.box.right - slack);
  // Reaching into the free strip is not yet covering the next column.
  if (piece.last > piece.first && !columns[piece.last].ruled && piece.box.right <= columns[piece.last].left)
    piece.last--;
  if (piece.last > piece.first && !columns[piece.first + 1].ruled && piece.box.left >= columns[piece.first].right) {
    piece.first++;
  }
  return piece;
}

// Whether `whole`, which covers several columns, is really two cells that meet between these words.
bool isCellBreak(const Piece& whole, const Word& last, const Word& next, Columns columns, bool isAmongValues) {
  const auto after = std::ranges::lower_bound(columns.subspan(1), last.box.right - 1, {}, &Column::left);
  if (after == columns.subspan(1).end() || next.box.left < last.box.right || isCurrency(last)) return false;
  const Column& before = after[-1];
  if (before.right > next.box.left + 1) return false;
  if (next.box.left - last.box.right > (last.face.monospace ? kMaxMonospaceEms : kMaxSpaceEms) * next.size) return true;
  const bool isValue = isAmongValues && &next == &whole.words.back() && !next.year;
  if ((next.kind == WordKind::Number || isCurrency(next)) && (last.kind != WordKind::Text || isValue)) return true;
  const auto meets = [](float a, float b) { return std::abs(a - b) < kFlushPoints; };
  const bool startsFlush = whole.first > 0 && meets(whole.box.left, columns[whole.first].left);
  const bool endsFlush = whole.last + 1 < columns.size() && meets(whole.box.right, columns[whole.last].right);
  const bool endsColumn = meets(last.box.right, before.right);
  return meets(next.box.left, after->left) ? startsFlush || endsColumn : endsFlush && endsColumn;
}

}  // namespace

std::vector<Column> findColumns(TableLines header, TableLines body, const Evidence& evidence) {
  Box box = body.front().pieces.front().box;
  for (const TableLines lines : {header, body}) {
    for (const TableLine& line : lines) box = box.joined(line.pieces.front().box).joined(line.pieces.back().box);
  }
  const std::vector<float> walls = findWalls(header, body, box, evidence.upright);
  const Walls kind =
      walls.empty() ? Walls::None : (isEveryRowRuled(body, evidence.level) ? Walls::AroundEveryRow : Walls::Some);
  std::vector<std::vector<Row>> bays = splitAtWalls(body, walls);
  std::vector<Column> columns;
  for (size_t bay = 0; bay < bays.size(); bay++) {
    const size_t rowCount = bays[bay].size();
    std::vector<Stack> stacks;
    for (Stack& stack : gatherStacks(std::move(bays[bay]))) {
      if (stacks.empty() || areApart(stacks.back(), stack, rowCount, kind, header)) {
        stacks.push_back(std::move(stack));
      } else {
        joinInto(stacks.back(), stack);
      }
    }
    const float from = bay > 0 ? walls[bay - 1] : box.left, to = bay < walls.size() ? walls[bay] : box.right;
    if (stacks.empty()) columns.push_back({from, to, from, bay > 0});
    for (const Stack& stack : stacks) {
      const bool isFirst = &stack == &stacks.front();
      const float start = isFirst ? from : (columns.back().right + stack.left) / 2;
      columns.push_back({stack.left, stack.right, start, isFirst && bay > 0, stack.isNumeric()});
    }
  }
  addEmptyColumns(columns, header);
  return columns;
}

void placeInColumns(std::span<TableLine> lines, Columns columns, const Glyphs& glyphs) {
  std::vector<Piece> pieces;
  for (TableLine& line : lines) {
    const bool hasValues = std::ranges::any_of(line.pieces, &Piece::isValue);
    pieces.clear();
    for (const Piece& piece : line.pieces) {
      const Piece whole = placed(piece, columns);
      const Words words = whole.words;
      size_t first = 0;
      for (size_t next = 1; next < words.size() && whole.last > whole.first; next++) {
        if (!isCellBreak(whole, words[next - 1], words[next], columns, hasValues)) continue;
        pieces.push_back(placed({words.subspan(first, next - first), glyphs}, columns));
        first = next;
      }
      pieces.push_back(first == 0 ? whole : placed({words.subspan(first), glyphs}, columns));
    }
    line.pieces = pieces;
  }
}

bool isRuledAt(const Column& column, float y, const RuleSet& upright) {
  return column.ruled && upright.separates(column.start - kRuleReach, column.start + 2 * kRuleReach, y);
}

bool isGrid(Columns columns) {
  return std::ranges::count_if(columns, &Column::ruled) >= kMinGridShare * (columns.size() - 1);
}

}  // namespace pincer::layout

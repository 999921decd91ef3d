// Headings are given to the body's columns from the bottom line up, so that each knows what it stands over.
#include <cmath>

#include "layout/tables/heading_ranges.h"

namespace pincer::layout {
namespace {

// Where a column ends, a space this wide parts two headings.
constexpr float kMaxSpaceEms = 0.42f;
constexpr float kMaxMonospaceEms = 0.9f;
// So does any space, if both halves are aligned this well with the headings under them,
constexpr float kAlignedEms = 0.15f;
// and those are no further apart than this.
constexpr float kMaxTightGapEms = 0.9f;

constexpr float kMaxWrapPitchEms = 1.5f;

bool isAlignedWithHeading(const Box& box, float size, const Headings& headings) {
  const Heading* below = headings.topAt(headings.nearestColumn(box.center().x));
  return below && misalignment(box, below->pieces.front().box) < kAlignedEms * size;
}

// Narrow columns leave no more than a space between their headings.
bool isHeadingBreak(Words before, Words after, float floor, const Headings& headings) {
  const Word &last = before.back(), &next = after.front();
  const float gap = next.box.left - last.box.right;
  const Box left = Fragment(before).box;
  const size_t column = headings.nearestColumn(last.box.center().x);
  if (gap < 0 || column == headings.nearestColumn(next.box.center().x)) return false;
  if (gap > (last.face.monospace ? kMaxMonospaceEms : kMaxSpaceEms) * next.size) return true;
  if (before.front().first == '(' && after.back().last == ')' && last.last != ')') return false;
  const auto rules = headings.evidence.level.between(std::max(floor, next.origin.y - next.size), next.origin.y);
  if (std::ranges::any_of(
          rules, [&](const Rule& rule) { return rule.from > last.box.right - 1 && rule.from < next.box.left + 1; })) {
    return true;
  }
  const auto endsColumn = [&](const Word& word) {
    return std::abs(word.box.right - headings.columns[headings.nearestColumn(word.box.right - 1)].right) <
           kAlignedEms * word.size;
  };
  if (column > 0 && endsColumn(last) && endsColumn(after.back()) && headings.nearestColumn(left.center().x) == column)
    return true;
  const Heading *first = headings.topAt(column), *second = headings.topAt(headings.nearestColumn(next.box.center().x));
  if (first && second && second->box().left - first->box().right > kMaxTightGapEms * next.size) return false;
  const auto isAligned = [&](const Box& box) {
    if (isAlignedWithHeading(box, next.size, headings)) return true;
    const size_t own = headings.nearestColumn(box.center().x);
    const Column& under = headings.columns[own];
    return !headings.topAt(own) && misalignment(box, {under.left, 0, under.right, 0}) < 2 * kAlignedEms * next.size;
  };
  if (!isAligned(left)) return false;
  Box right = next.box;
  return std::ranges::any_of(after, [&](const Word& word) { return isAligned(right = right.joined(word.box)); });
}

std::vector<Piece> splitHeadings(const TableLine& line, float floor, const Headings& headings) {
  constexpr size_t kMaxWords = 40;
  std::vector<Piece> pieces;
  for (const Piece& piece : line.pieces) {
    Words rest = piece.words;
    for (size_t count = 1; count < rest.size() && rest.size() <= kMaxWords; count++) {
      if (!isHeadingBreak(rest.first(count), rest.subspan(count), floor, headings)) continue;
      pieces.emplace_back(rest.first(count), headings.evidence.glyphs);
      rest = rest.subspan(count);
      count = 0;
    }
    pieces.emplace_back(rest, headings.evidence.glyphs);
  }
  return pieces;
}

// The short last line of a wrapped heading fits fewer columns than the heading spans. It gets the range of `piece`.
void widenLastLine(const Piece& piece, Headings& headings) {
  const auto tops = std::span(headings.tops).subspan(piece.first, piece.last - piece.first + 1);
  const auto heightOf = [&](size_t top) {
    return top == Headings::kNone ? -INFINITY : headings.list[top].pieces.front().middle();
  };
  const size_t highest = std::ranges::max(tops, {}, heightOf);
  if (highest == Headings::kNone) return;
  Heading& heading = headings.list[highest];
  const Piece& next = heading.pieces.front();
  const auto isBeside = [&](size_t top) {
    return top != highest && heightOf(top) > heading.pieces.back().middle() - next.size / 2;
  };
  if (std::ranges::any_of(tops, isBeside) || heading.first < piece.first || heading.last > piece.last) return;
  if (misalignment(piece.box, next.box) > 2 * kAlignedEms * piece.size) return;
  // If the other columns have headings of their own, so must this one, lower down.
  const auto isOwn = [&](size_t top) { return top != highest && top != Headings::kNone; };
  if (std::ranges::any_of(tops, isOwn)) {
    const auto isUnder = [&](const Heading& other) {
      return &other != &heading && other.first <= heading.first && other.last >= heading.first;
    };
    const bool wraps =
        piece.middle() - next.middle() < kMaxWrapPitchEms * piece.size && !headings.isRuledBetween(piece, next);
    if (!wraps || std::ranges::none_of(headings.list, isUnder)) return;
  }
  heading.first = piece.first;
  heading.last = piece.last;
  std::ranges::fill(tops, highest);
}

void add(const Piece& piece, Headings& headings) {
  if (piece.last > piece.first) widenLastLine(piece, headings);
  if (const Heading* below = headings.topAt(piece.first)) {
    Heading& heading = headings.list[below - headings.list.data()];
    const Piece& next = heading.pieces.front();
    const float pitch = piece.middle() - next.middle();
    const bool isSameLine = pitch < piece.size / 2;
    if (heading.first == piece.first && heading.last == piece.last &&
        (isSameLine || !headings.isRuledBetween(piece, next))) {
      const auto isLower = [&](const Piece& other) { return piece.middle() - other.middle() >= piece.size / 2; };
      heading.pieces.insert(std::ranges::find_if(heading.pieces, isLower), piece);
      return;
    }
  }
  headings.list.push_back({{piece}, piece.first, piece.last});
  if (headings.isUnits(piece) && piece.last > piece.first) return;
  std::fill(&headings.tops[piece.first], &headings.tops[piece.last] + 1, headings.list.size() - 1);
}

// Each heading goes in the first row that is free under those above it, and reaches down to the next.
SlotRows toRows(std::vector<Heading> list, size_t columnCount) {
  std::ranges::reverse(list);
  std::vector<size_t> depths(columnCount), rowOf;
  for (const Heading& heading : list) {
    const auto covered = std::span(depths).subspan(heading.first, heading.last - heading.first + 1);
    rowOf.push_back(std::ranges::max(covered));
    std::ranges::fill(covered, rowOf.back() + 1);
  }
  SlotRows rows(std::ranges::max(depths), std::vector<Slot>(columnCount));
  std::ranges::fill(depths, rows.size());
  for (size_t index = list.size(); index-- > 0;) {
    Heading& heading = list[index];
    const auto covered = std::span(depths).subspan(heading.first, heading.last - heading.first + 1);
    rows[rowOf[index]][heading.first].pieces = std::move(heading.pieces);
    setSpan(rows, rowOf[index], heading.first, std::ranges::min(covered) - rowOf[index], covered.size());
    std::ranges::fill(covered, rowOf[index]);
  }
  return rows;
}

}  // namespace

SlotRows buildHeader(TableLines lines, float bodyMiddle, Columns columns, const Evidence& evidence) {
  Headings headings{lines, bodyMiddle, columns, evidence, {}, std::vector(columns.size(), Headings::kNone)};
  for (size_t index = lines.size(); index-- > 0;) {
    const float floor = index + 1 < lines.size() ? lines[index + 1].middle : bodyMiddle;
    std::vector<Piece> pieces = splitHeadings(lines[index], floor, headings);
    chooseRanges(pieces, headings);
    for (const Piece& piece : pieces) add(piece, headings);
  }
  return toRows(std::move(headings.list), columns.size());
}

}  // namespace pincer::layout

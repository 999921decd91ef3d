#include <cmath>

#include "layout/tables/stages.h"

namespace pincer::layout {
namespace {

// A cell that spans is centred on its rows or columns within this.
constexpr float kCentredEms = 0.6f;
// Text this far from the height of every row's other text lies between two rows.
constexpr float kMinOffsetEms = 0.3f;
// The lines of a wrapped cell are no further apart.
constexpr float kMaxWrapPitchEms = 1.35f;
// Two rows with a cell between them are at most this many times the usual distance apart.
constexpr float kMaxPitchRatio = 1.4f;
// A column names groups of rows if no more than this share of the rows have text in it.
constexpr float kMaxGroupShare = 0.6f;
// Each row repeats the text of a cell that spans it, so this bounds the output.
constexpr size_t kMaxRowSpan = 64;

// The short lines of a wrapped cell go with its widest.
std::vector<Slot> toSlots(TableLines row, size_t columnCount) {
  std::vector<size_t> starts(row.size() > 1 ? columnCount : 0, SIZE_MAX);
  for (const TableLine& line : row.first(row.size() > 1 ? row.size() : 0)) {
    for (const Piece& piece : line.pieces) {
      for (size_t column = piece.first; column <= piece.last; column++)
        starts[column] = std::min(starts[column], piece.first);
    }
  }
  std::vector<Slot> slots(columnCount);
  for (const TableLine& line : row) {
    for (const Piece& piece : line.pieces) {
      slots[starts.empty() || piece.isValue() ? piece.first : starts[piece.first]].pieces.push_back(piece);
    }
  }
  return slots;
}

class SpanFinder {
 public:
  SpanFinder(SlotRows& slots, std::span<const TableLines> rows, Columns columns, const Evidence& evidence)
      : slots_(slots), rows_(rows), columns_(columns), evidence_(evidence) {
    std::vector<float> pitches;
    const TableLine* above = nullptr;
    for (const TableLines row : rows) {
      const auto line = std::ranges::find_if(row, [](const TableLine& each) { return each.pieces.size() > 1; });
      if (line == row.end()) continue;
      if (above) pitches.push_back(above->middle - line->middle);
      above = &*line;
    }
    rowPitch_ = median(pitches, 0);
  }

  void spanAcross(size_t row) {
    std::vector<Slot>& slots = slots_[row];
    const bool isAlone = std::ranges::count_if(slots, &Slot::isFree) + 1 == std::ssize(slots);
    for (size_t column = 0; column < slots.size(); column++) {
      if (slots[column].pieces.empty()) continue;
      const Piece piece = slots[column].pieces.front();
      const auto isOpen = [&](size_t next) {
        return columns_[next].ruled && !isRuledAt(columns_[next], piece.middle(), evidence_.upright);
      };
      size_t first = column, last = column;
      while (first > 0 && slots[first - 1].isFree() && isOpen(first)) first--;
      while (last + 1 < slots.size() && slots[last + 1].isFree() && isOpen(last + 1)) last++;
      if (!isEnclosed(first, last, piece.middle()) || (!piece.isText() && !isRuledOff(row, first, last))) {
        first = last = column;
        // A label that runs on under the next heading does not belong to it.
        while (column > 0 && !piece.isValue() && last < piece.last && slots[last + 1].isFree()) last++;
        // Nor does a label that is set flush right reach back.
        if (last > first && std::abs(piece.box.right - columns_[last].right) < 2 * kCentredEms * piece.size &&
            piece.box.left > columns_[first].left + piece.size)
          first = last;
        const float center = (columns_.front().left + columns_.back().right) / 2;
        if (isAlone && piece.isText() && piece.last > 0 && piece.box.left > columns_[0].left + piece.size &&
            rows_[row].size() == 1 && std::abs(piece.box.center().x - center) < 2 * kCentredEms * piece.size) {
          first = 0;
          last = slots.size() - 1;
        }
      }
      if (first != column) std::swap(slots[first], slots[column]);
      if (last > first) setSpan(slots_, row, first, 1, last - first + 1);
      column = last;
    }
  }

  void spanDown(size_t column) {
    const size_t filled = std::ranges::count_if(slots_, [&](const auto& row) { return !row[column].isFree(); });
    const bool namesGroups = column < 2 && filled <= kMaxGroupShare * slots_.size();
    const auto isPlain = [&](size_t row) { return !slots_[row][column].covered && slots_[row][column].colSpan == 1; };
    for (size_t first = 0, end = 1; first < slots_.size(); first = end++) {
      if (!isPlain(first)) continue;
      while (end < slots_.size() && isPlain(end) && !isRuledAbove(end, columns_[column].center())) end++;
      if (end - first < 2) continue;
      if (end - first <= kMaxRowSpan && isOneCell(first, end, column, namesGroups)) {
        join(first, end, column);
      } else {
        spanBetweenRows(first, end, column);
      }
    }
  }

 private:
  std::span<const Rule> rulesAbove(size_t row) const {
    return evidence_.level.between(rows_[row].front().middle, rows_[row - 1].back().middle);
  }

  bool isRuledAbove(size_t row, float x) const {
    return std::ranges::any_of(rulesAbove(row), [&](const Rule& rule) { return rule.from <= x && x <= rule.to; });
  }

  // Whether rules lie over and under those columns of the row, where it has neighbours.
  bool isRuledOff(size_t row, size_t first, size_t last) const {
    const auto isRuled = [&](size_t below) {
      return below == 0 || below == rows_.size() ||
             (isRuledAbove(below, columns_[first].center()) && isRuledAbove(below, columns_[last].center()));
    };
    return isRuled(row) && isRuled(row + 1);
  }

  // Whether upright rules close those columns in on both sides. An open side of the table counts for one.
  bool isEnclosed(size_t first, size_t last, float y) const {
    const RuleSet& upright = evidence_.upright;
    const bool isFirst = first == 0, isLast = last + 1 == columns_.size();
    const bool left =
        isFirst ? upright.separates(-INFINITY, columns_[0].left, y) : isRuledAt(columns_[first], y, upright);
    const bool right =
        isLast ? upright.separates(columns_[last].right, INFINITY, y) : isRuledAt(columns_[last + 1], y, upright);
    return left && (right || (isLast && !isFirst));
  }

  // The height of the row's first line in other columns, if it has text there.
  std::optional<float> middleBeside(size_t row, size_t column) const {
    for (const TableLine& line : rows_[row]) {
      if (line.pieces.front().first != column || line.pieces.back().first != column) return line.middle;
    }
    return {};
  }

  // Whether those rows, which no rule parts in that column, share its text.
  bool isOneCell(size_t first, size_t end, size_t column, bool namesGroups) const {
    std::optional<Box> box;
    size_t filled = 0, others = 0;
    bool isBoxed = columns_[column].ruled || (column + 1 < columns_.size() && columns_[column + 1].ruled);
    bool isText = true, wraps = true;
    for (size_t row = first; row < end; row++) {
      const Slot& slot = slots_[row][column];
      isBoxed &= row == first || !rulesAbove(row).empty();
      others += middleBeside(row, column).has_value();
      if (slot.pieces.empty()) continue;
      const Piece& piece = slot.pieces.front();
      if (box) wraps &= box->bottom - piece.box.top < (kMaxWrapPitchEms - 1) * piece.size;
      isText &= !slot.isValue();
      box = slot.box().joined(box.value_or(piece.box));
      filled++;
    }
    if (filled == 0 || (filled > 1 && !(wraps && isText))) return false;
    if (isBoxed && isGrid(columns_)) return filled < end - first || slots_[end - 1][column].pieces[0].startsLowerCase();
    // Without a rule at one end, the rows are the whole body, and the text is as likely to be one row's alone.
    if (filled >= others || (first == 0 && end == slots_.size() && column > 0)) return false;
    const float size = rows_[first].front().size;
    const float middle = (rows_[first].front().middle + rows_[end - 1].back().middle) / 2;
    if (namesGroups && std::abs(box->center().y - middle) < kCentredEms * size) return column == 0 || isText;
    const auto hasSecondLabel = [&](const auto& row) { return !row[1].pieces.empty() && !row[1].isValue(); };
    return namesGroups && column == 0 && filled == 1 && !slots_[first][0].isFree() && end - first < slots_.size() &&
           std::all_of(&slots_[first], &slots_[end - 1] + 1, hasSecondLabel);
  }

  // Text that is set midway between two rows belongs to both.
  void spanBetweenRows(size_t first, size_t end, size_t column) {
    for (size_t row = first; row < end; row++) {
      const Slot& slot = slots_[row][column];
      if (slot.pieces.size() != 1) continue;
      const Piece& piece = slot.pieces[0];
      const std::optional<float> own = middleBeside(row, column);
      if (own && std::abs(*own - piece.middle()) < kMinOffsetEms * piece.size) continue;
      const size_t upper = own && *own > piece.middle() ? row : row - 1,
                   lower = own && *own < piece.middle() ? row : row + 1;
      if (upper + 1 <= first || lower >= end) continue;
      if ((upper != row && !slots_[upper][column].isFree()) || (lower != row && !slots_[lower][column].isFree()))
        continue;
      const std::optional<float> high = middleBeside(upper, column), low = middleBeside(lower, column);
      if (!high || !low || std::abs((*high + *low) / 2 - piece.middle()) > kMinOffsetEms * piece.size / 2) continue;
      if (*high - *low > kMaxPitchRatio * rowPitch_) continue;
      join(upper, lower + 1, column);
      row = lower;
    }
  }

  void join(size_t first, size_t end, size_t column) {
    std::vector<Piece> pieces;
    for (size_t row = first; row < end; row++) {
      std::vector<Piece>& own = slots_[row][column].pieces;
      pieces.insert(pieces.end(), own.begin(), own.end());
      own.clear();
    }
    slots_[first][column].pieces = std::move(pieces);
    setSpan(slots_, first, column, end - first, 1);
  }

  SlotRows& slots_;
  std::span<const TableLines> rows_;
  Columns columns_;
  const Evidence& evidence_;
  float rowPitch_;
};

}  // namespace

SlotRows buildBody(std::span<const TableLines> rows, Columns columns, const Evidence& evidence) {
  SlotRows slots;
  slots.reserve(rows.size());
  for (const TableLines row : rows) slots.push_back(toSlots(row, columns.size()));
  SpanFinder spans(slots, rows, columns, evidence);
  for (size_t row = 0; row < rows.size(); row++) spans.spanAcross(row);
  for (size_t column = 0; column < columns.size(); column++) spans.spanDown(column);
  return slots;
}

}  // namespace pincer::layout

#include "layout/tables/stages.h"

namespace pincer::layout {
namespace {

constexpr size_t kMaxHeaderLines = 20;
// With no numbers to show where the body starts, a rule further down than this does not end a header.
constexpr size_t kMaxTextHeaderLines = 12;
// More words than this over one column are a row of prose.
constexpr size_t kMaxHeadingWords = 50;
// Numbers that head columns are short, unlike amounts.
constexpr size_t kMaxHeadingDigits = 4;
// The lines of a wrapped heading are no further apart.
constexpr float kMaxWrapPitchEms = 1.7f;
// The rules under a header pass this share of its columns.
constexpr float kMinRuledShare = 0.75f;

class HeaderFinder {
 public:
  HeaderFinder(TableLines lines, Columns columns, const Evidence& evidence)
      : lines_(lines), columns_(columns), evidence_(evidence), limit_(std::min(lines.size(), kMaxHeaderLines)) {}

  size_t find() const {
    if (const size_t end = findTaggedEnd()) return end;
    size_t data = findData(findEndOfMixedHeadings());
    for (int tries = 0; tries < 2 && data < limit_ && isHeadingOfNumbers(data); tries++) data = findData(data + 1);
    return data < limit_ ? findEndBefore(data) : findEndAmongText();
  }

 private:
  // After the first rows that the structure tree calls headers, if rules and numbers show no more of them. Else 0.
  size_t findTaggedEnd() const {
    const auto isHeader = [](const TableLine& line) { return line.pieces.back().tag().header; };
    size_t end = std::ranges::find_if_not(lines_, isHeader) - lines_.begin();
    while (end > 0 && end < lines_.size() && lines_[end].taggedRow() == lines_[end - 1].taggedRow()) end++;
    while (end > 1 && lines_[end - 1].isLabelOnly() && lines_[end - 1].taggedRow() != lines_[end - 2].taggedRow())
      end--;
    if (end == 0 || end >= limit_ || continuesHeader(end)) return 0;
    // Some writers call every cell of the first few rows a header.
    return findData(findData(0) + 1) < end ? 0 : end;
  }

  size_t countValues(size_t index) const {
    return std::ranges::count_if(lines_[index].pieces,
                                 [](const Piece& piece) { return piece.first > 0 && piece.isValue(); });
  }

  // Pieces that are no values, in columns of values.
  size_t countHeadings(size_t index) const {
    return std::ranges::count_if(lines_[index].pieces, [&](const Piece& piece) {
      return piece.first > 0 && !piece.isValue() && (columns_[piece.first].numeric || columns_[piece.last].numeric);
    });
  }

  size_t findData(size_t index) const {
    while (index < limit_ && (countValues(index) == 0 || countValues(index) < countHeadings(index))) index++;
    return index;
  }

  // The columns, but the first, in which a piece starts above that line.
  size_t countHeaded(size_t end) const {
    std::vector<bool> isHeaded(columns_.size());
    for (const TableLine& line : lines_.first(end)) {
      for (const Piece& piece : line.pieces) isHeaded[piece.first] = piece.first > 0;
    }
    return std::ranges::count(isHeaded, true);
  }

  // Whether rules above that line pass most columns from `first` on.
  bool isRuledAbove(size_t index, const RuleSet& rules, size_t first = 1) const {
    if (index >= lines_.size()) return false;
    const float low = lines_[index].middle, high = lines_[index - 1].middle;
    const auto passes = [&](const Column& column) { return rules.separates(low, high, column.center()); };
    const Columns rest = columns_.subspan(1);
    return (first > 0 || passes(columns_[0])) && std::ranges::count_if(rest, passes) >= kMinRuledShare * rest.size();
  }

  // The first rule across the table, if the lines above it mix numbers with words, as "Under 10", "10-20" does. Else 0.
  size_t findEndOfMixedHeadings() const {
    size_t headings = 0, values = 0;
    for (size_t index = findData(0) + 1; index < std::min(limit_, kMaxTextHeaderLines); index++) {
      headings += countHeadings(index - 1);
      values += countValues(index - 1);
      if (!isRuledAbove(index, evidence_.level)) continue;
      for (size_t above = 1; above < index; above++) {
        if (isRuledAbove(above, evidence_.level, 0) && countHeaded(above) > 0) return 0;
      }
      return 2 * headings >= values && findData(index) < limit_ ? index : 0;
    }
    return 0;
  }

  // Such as "10 20 50" or "(1) (2)", or the day of a date that has wrapped.
  bool isHeadingOfNumbers(size_t index) const {
    const TableLine& line = lines_[index];
    const size_t next = findData(index + 1);
    if (next >= limit_) return false;
    const auto isAmount = [](const Piece& piece) {
      return piece.isValue() && piece.first > 0 &&
             (isCurrency(piece.words[0]) || piece.words[0].length() > kMaxHeadingDigits);
    };
    const bool hasAmounts = std::ranges::any_of(line.pieces, isAmount);
    const bool isComplete = countHeaded(index) >= lines_[next].pieces.size() - lines_[next].hasLabel();
    for (size_t below = index + 1; below < next; below++) {
      if (!hasAmounts && !isComplete && countHeadings(below) >= 2) return true;
    }
    const bool standsOut = isBold(line.pieces.back()) && !isBold(lines_[next].pieces.back());
    bool isRuledOff = false, isRuledBefore = false;
    for (size_t below = index + 1; below <= next; below++) isRuledOff |= isRuledAbove(below, evidence_.level);
    for (size_t above = 1; above <= index; above++)
      isRuledBefore |= isRuledAbove(above, evidence_.level, 0) && countHeaded(above) > 0;
    if (!line.hasLabel() && lines_[next].hasLabel()) {
      return isComplete ? isRuledOff && !isRuledBefore : (index == 0 && !hasAmounts) || isRuledOff || standsOut;
    }
    if (hasAmounts && (index == 0 || isComplete || isRuledBefore)) return false;
    const bool isEveryRowRuled = isRuledAbove(next + 1, evidence_.level);
    if (isComplete) return isRuledOff && !isRuledBefore && !isEveryRowRuled && !isRuledAbove(index, evidence_.edges);
    return isRuledOff && (index > 0 || standsOut || !isEveryRowRuled || isGrid(columns_));
  }

  // Whether a line under a rule is still part of the header.
  bool continuesHeader(size_t index) const {
    const TableLine& line = lines_[index];
    if (line.isLabelOnly()) return false;
    const size_t count = line.pieces.size() - line.hasLabel();
    const bool hasPeriods = line.pieces.back().content == Content::Period && columns_[line.pieces.back().first].numeric;
    if (hasPeriods || (line.pieces.back().words[0].first == '(' && countHeadings(index) > 0 && !line.hasLabel()))
      return true;
    if (count > countHeaded(index)) return true;
    const auto spans = [](const Piece& piece) { return piece.first == 0 || piece.last > piece.first; };
    if (count >= 2 && countHeadings(index) == count && std::ranges::all_of(line.pieces, spans)) return true;
    return !line.hasLabel() && count >= 2 && countHeadings(index) + countValues(index) >= 2;
  }

  // The lines between the header and the first row of numbers are titles of sections, or rows of words.
  size_t findEndBefore(size_t data) const {
    size_t end = data;
    while (end > 0 && lines_[end - 1].isLabelOnly()) end--;
    if (end == 0) return 0;
    if (end == findEndOfMixedHeadings()) return end;
    size_t last = end;  // After the last line that continues the header.
    while (last > 1 && !continuesHeader(last - 1)) last--;
    for (size_t index = last; index <= std::min(data, end + 2); index++) {
      if (isRuledAbove(index, index > end ? evidence_.level : evidence_.edges, index > end ? 0 : 1)) {
        // A title of a section may have a rule under it as well.
        return index > end && lines_[end - 1].middle - lines_[end].middle > kMaxWrapPitchEms * lines_[end].size ? end
                                                                                                                : index;
      }
    }
    for (size_t index = last; index < end; index++) {
      const TableLine &line = lines_[index], &above = lines_[index - 1];
      const bool endsBold = isBold(above.pieces.back()) && !isBold(line.pieces.back());
      const bool isApart = above.middle - line.middle > kMaxWrapPitchEms * line.size;
      if (line.hasLabel() && !line.isLabelOnly() && (endsBold || (above.hasLabel() && (isApart || end - index > 2))))
        return index;
    }
    return end;
  }

  // Whether the line has no label, and more pieces than there are headings above it.
  bool isUnderSpans(size_t index) const {
    return !lines_[index].hasLabel() && lines_[index].pieces.size() > countHeaded(index);
  }

  // At the first rule across the table, or else at the first line that starts another row.
  size_t findEndAmongText() const {
    const size_t limit = std::min(lines_.size(), kMaxTextHeaderLines);
    const bool isTagged = followTags(lines_);
    const auto startsTaggedRow = [&](size_t index) {
      return isTagged && lines_[index].taggedRow() > lines_[index - 1].taggedRow() && !continuesHeader(index);
    };
    for (size_t index = 1; index < limit; index++) {
      if ((isRuledAbove(index, evidence_.edges, 0) || startsTaggedRow(index)) && countHeaded(index) > 0 &&
          !isUnderSpans(index) &&
          std::ranges::any_of(lines_.first(index), [](const TableLine& line) { return line.pieces.size() > 1; })) {
        return index;
      }
    }
    bool isLabelled = lines_[0].hasLabel();
    for (size_t index = 1; index < limit; index++) {
      if (lines_[index].hasLabel() && (isLabelled || lines_[index].isLabelOnly())) return index;
      isLabelled |= lines_[index].hasLabel();
    }
    return 1;
  }

  TableLines lines_;
  Columns columns_;
  const Evidence& evidence_;
  size_t limit_;
};

}  // namespace

size_t findHeaderEnd(TableLines lines, Columns columns, const Evidence& evidence) {
  const size_t end = HeaderFinder(lines, columns, evidence).find();
  std::vector<size_t> words(columns.size());
  for (const TableLine& line : lines.first(end)) {
    for (const Piece& piece : line.pieces) words[piece.first] += piece.words.size();
  }
  return std::ranges::max(words) > kMaxHeadingWords ? 0 : end;
}

}  // namespace pincer::layout

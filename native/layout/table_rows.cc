#include "layout/table_rows.h"

#include "layout/characters.h"

namespace pincer::layout {
namespace {

using TableLines = std::span<const TableLine>;

// More lines than this are not compared with the next, which keeps the work linear.
constexpr size_t kLinesCompared = 8;

bool hasLabel(const TableLine& line) { return line.pieces[0].first == 0; }
bool isLabelOnly(const TableLine& line) { return line.pieces.back().first == 0; }

// Years do not count, since they head columns.
bool hasValues(const TableLine& line) {
  const size_t values = std::ranges::count_if(
      line.pieces, [](const Piece& piece) { return piece.first > 0 && piece.isNumeric() && !piece.words[0].year; });
  return values > 0 && 3 * values >= line.pieces.size() - hasLabel(line);
}

bool isRecord(const TableLine& line) { return hasLabel(line) && hasValues(line); }

// Whether `test` holds for a piece of `line` and one above it in `row`.
bool anyStacked(TableLines row, const TableLine& line, auto test) {
  for (const TableLine& above : row.last(std::min(row.size(), kLinesCompared))) {
    auto upper = above.pieces.begin();
    for (const Piece& lower : line.pieces) {
      while (upper != above.pieces.end() && upper->last < lower.first) ++upper;
      if (upper != above.pieces.end() && upper->first <= lower.last && test(*upper, lower)) return true;
    }
  }
  return false;
}

class RowFinder {
 public:
  RowFinder(TableLines lines, std::span<const Border> borders, const RuleSet& level) : lines_(lines) {
    labelRight_ = borders.front().left;
    std::vector<float> pitches;
    ruled_.resize(lines.size());
    wide_.resize(lines.size());
    for (size_t index = 1; index < lines.size(); index++) {
      const float low = lines[index].middle, high = lines[index - 1].middle;
      for (const Rule& rule : level.between(low, high)) {
        if (rule.to < lines[index].pieces[0].box.left && rule.to < lines[index - 1].pieces[0].box.left) continue;
        ruled_[index] = ruled_[index] || !isUnderline(rule, lines[index - 1]);
        wide_[index] = wide_[index] || (rule.from < borders.front().left - 1 && rule.to > borders.back().right + 1);
      }
      if (hasLabel(lines[index]) && !isLabelOnly(lines[index]) && !lines[index].pieces[0].startsLowerCase()) {
        pitches.push_back(high - low);
      }
    }
    rowPitch_ = quantile(pitches, 0.3f, 0);
  }

  std::vector<TableRow> find() const {
    const size_t headerEnd = findHeaderEnd();
    const size_t bands = 1 + std::count(ruled_.begin() + std::min(headerEnd + 1, lines_.size()), ruled_.end(), true);
    std::vector<TableRow> rows;
    for (size_t first = 0, last = 1; first < lines_.size(); first = last++) {
      while (last < lines_.size() && !ruled_[last] && last != headerEnd) last++;
      const bool isHeader = first < headerEnd;
      const bool isOneRow = !isHeader && holdsOneRow(lines_.subspan(first, last - first), bands);
      size_t start = first;
      for (size_t index = first + 1; index <= last; index++) {
        const TableLines row = lines_.subspan(start, index - start);
        if (index < last && (isOneRow || (isHeader ? continuesHeader(row, lines_[index]) : continues(row, index)))) {
          continue;
        }
        rows.push_back({row, isHeader});
        start = index;
      }
    }
    return rows;
  }

 private:
  static bool isUnderline(const Rule& rule, const TableLine& above) {
    const auto piece =
        std::ranges::lower_bound(above.pieces, rule.to - 1, {}, [](auto& part) { return part.box.right; });
    return piece != above.pieces.end() && rule.from > piece->box.left - 1 && rule.at > piece->box.bottom - 1;
  }

  // The header ends at the first rule across the table, or else at the first line that starts a row of data.
  size_t findHeaderEnd() const {
    constexpr size_t kMostLines = 12;
    size_t records = 0;
    bool hasColumns = false;
    for (size_t index = 1; index < std::min(lines_.size(), kMostLines) && records < 2; index++) {
      records += isRecord(lines_[index - 1]);
      hasColumns |= lines_[index - 1].pieces.size() > 1;
      if (wide_[index] && hasColumns && records < 2 && (records == 0 || index + 2 < lines_.size())) return index;
    }
    bool isLabelled = false;
    for (size_t index = 0; index < std::min(lines_.size(), kMostLines); index++) {
      const TableLine& line = lines_[index];
      if (isRecord(line) || (hasLabel(line) && (isLabelled || isLabelOnly(line)))) return index;
      isLabelled |= hasLabel(line);
    }
    return 0;
  }

  // Between two rules, unless there are few rules or several lines of figures.
  static bool holdsOneRow(TableLines band, size_t bands) {
    const size_t records = std::ranges::count_if(
        band, [](const TableLine& line) { return isRecord(line) && !line.pieces[0].startsLowerCase(); });
    const size_t valued = std::ranges::count_if(band, hasValues);
    return bands >= 3 ? records < 2 && valued < 4 : bands == 2 && valued < 2 && band.size() < 6;
  }

  static bool continuesHeader(TableLines row, const TableLine& line) {
    return !anyStacked(row, line, [](const Piece& upper, const Piece& lower) {
      return upper.last - upper.first > lower.last - lower.first;
    });
  }

  bool continues(TableLines row, size_t index) const {
    const TableLine& line = lines_[index];
    const TableLine& above = row.back();
    const float pitch = above.middle - line.middle;
    if (pitch > 1.7f * line.size) return false;
    const auto areNumbers = [](const Piece& upper, const Piece& lower) {
      return lower.first > 0 && upper.isNumeric() && lower.isNumeric();
    };
    if (anyStacked(row, line, areNumbers)) return false;
    if (pitch < 0.8f * line.size) return true;
    // Cells that sit a little above their label belong with it.
    if (index + 1 < lines_.size() && line.middle - lines_[index + 1].middle < 0.6f * line.size) return false;
    if (!hasLabel(line)) return !hasValues(line) || std::ranges::none_of(row, hasValues);

    const Piece& label = line.pieces[0];
    if (!hasLabel(row.front()) && !hasLabel(above)) return false;
    const Word& end = above.pieces[0].words.back();
    if (end.last == ':' || (hasLabel(above) && end.face.bold != label.words[0].face.bold)) return false;
    const bool runsOn = label.startsLowerCase() || (label.words[0].first == '(' && !label.words[0].enumerator);
    if (isLabelOnly(above) && std::ranges::none_of(row, hasValues) && isLabelOnly(row.front())) {
      const bool isFull = end.box.right + label.words[0].box.width() > labelRight_ && above.pieces[0].words.size() > 2;
      return runsOn || (isFull && above.pieces[0].last == 0) || isAnyOf(end.last, u",-\ufffe");
    }
    if (pitch < 0.85f * rowPitch_) return true;
    return runsOn && (isLabelOnly(line) || !row.front().pieces[0].startsLowerCase());
  }

  TableLines lines_;
  std::vector<bool> ruled_;  // Whether a rule lies above each line,
  std::vector<bool> wide_;   // and whether it runs across the table.
  float labelRight_;
  float rowPitch_;
};

}  // namespace

std::vector<TableRow> findRows(TableLines lines, std::span<const Border> borders, const RuleSet& level) {
  return RowFinder(lines, borders, level).find();
}

}  // namespace pincer::layout

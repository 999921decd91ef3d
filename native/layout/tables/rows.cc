#include <cmath>

#include "layout/characters.h"
#include "layout/tables/stages.h"

namespace pincer::layout {
namespace {

// More lines than this are not compared with the next, which keeps the work linear.
constexpr size_t kLinesCompared = 8;
// Lines further apart than this are never one row, unless rules say so.
constexpr float kMaxWrapPitchEms = 1.7f;
// Lines closer than this overlap: they are cells of one row, centred on each other.
constexpr float kOverlapPitchEms = 0.8f;
constexpr float kRaisedPitchEms = 0.6f;
// A wrapped line is closer to the one above than this share of the pitch of the rows.
constexpr float kWrapPitchShare = 0.85f;
constexpr float kRowPitchQuantile = 0.3f;
constexpr float kHangingIndentEms = 0.3f;
// Rules or shading part every row if this share of the bands between them start no second row.
constexpr float kMinSingleBands = 0.6f;
// A grid's cell may hold this many lines of figures, such as a count over a percentage.
constexpr size_t kMaxValueLines = 3;
// A line has values if they are this share of its pieces.
constexpr float kMinValueShare = 1 / 3.f;
// Fewer bands than this say little of the rows, and are then one row only up to this many lines.
constexpr size_t kMinBands = 3;
constexpr size_t kMaxBandLines = 5;
// The width of a space.
constexpr float kSpaceEms = 0.25f;

bool hasValues(const TableLine& line) {
  const size_t values =
      std::ranges::count_if(line.pieces, [](const Piece& piece) { return piece.first > 0 && piece.isValue(); });
  return values > 0 && values >= kMinValueShare * (line.pieces.size() - line.hasLabel());
}

// It has a label that does not run on from the line above, and more.
bool startsRow(const TableLine& line) {
  return line.hasLabel() && !line.isLabelOnly() && !line.pieces[0].startsLowerCase();
}

// Whether `line` has a number under one of `row`.
bool hasStackedValues(TableLines row, const TableLine& line) {
  for (const TableLine& above : row.last(std::min(row.size(), kLinesCompared))) {
    auto upper = above.pieces.begin();
    for (const Piece& lower : line.pieces) {
      while (upper != above.pieces.end() && upper->last < lower.first) ++upper;
      if (upper == above.pieces.end()) break;
      if (upper->first <= lower.last && lower.first > 0 && !upper->isText() && !lower.isText() &&
          upper->isValue() + lower.isValue() > 0)
        return true;
    }
  }
  return false;
}

bool isUnderline(const Rule& rule, const TableLine& above) {
  const auto piece = std::ranges::lower_bound(above.pieces, rule.to - 1, {}, [](auto& part) { return part.box.right; });
  return piece != above.pieces.end() && rule.from > piece->box.left - 1 && rule.at > piece->box.bottom - 1;
}

class RowFinder {
 public:
  RowFinder(TableLines lines, Columns columns, const RuleSet& edges)
      : isTagged_(followTags(lines)), isGrid_(isTagged_ || isGrid(columns)) {
    labelRight_ = columns[1].ruled ? columns[1].start : columns[0].right;
    const bool isRuled = isGrid(columns);
    std::vector<float> pitches;
    size_t first = 0;
    uint16_t taggedRow = lines[0].taggedRow();
    for (size_t index = 1; index < lines.size(); index++) {
      const TableLine &line = lines[index], &above = lines[index - 1];
      const auto parts = [&](const Rule& rule) {
        const bool isBeside =
            rule.to < std::min(line.pieces[0].box.left, above.pieces[0].box.left) || rule.from > columns.back().right;
        return !isBeside && !isUnderline(rule, above);
      };
      const bool startsTaggedRow = isTagged_ && line.taggedRow() > taggedRow;
      if (startsTaggedRow) taggedRow = line.taggedRow();
      if (isTagged_ && !isRuled
              ? startsTaggedRow
              : std::ranges::any_of(edges.between(line.middle, above.middle), parts) || startsTaggedRow) {
        bands_.push_back(lines.subspan(first, index - first));
        first = index;
      }
      if (startsRow(line)) pitches.push_back(above.middle - line.middle);
      if (line.isLabelOnly() && line.pieces[0].box.right < columns[1].left)
        labelRight_ = std::max(labelRight_, line.pieces[0].box.right);
    }
    bands_.push_back(lines.subspan(first));
    rowPitch_ = quantile(pitches, kRowPitchQuantile, 0);
    const auto isSingle = [](TableLines band) { return std::ranges::count_if(band, startsRow) < 2; };
    isEveryRowParted_ =
        isTagged_ || (bands_.size() >= kMinBands &&
                      (isGrid_ || std::ranges::count_if(bands_, isSingle) >= kMinSingleBands * bands_.size()));
  }

  std::vector<TableLines> find() const {
    std::vector<TableLines> rows;
    for (const TableLines band : bands_) {
      size_t start = 0;
      for (size_t index = holdsOneRow(band) ? band.size() : 1; index < band.size(); index++) {
        if (continues(band.subspan(start, index - start), band.subspan(index))) continue;
        rows.push_back(band.subspan(start, index - start));
        start = index;
      }
      rows.push_back(band.subspan(start));
    }
    return rows;
  }

 private:
  bool holdsOneRow(TableLines band) const {
    const size_t valued = std::ranges::count_if(band, hasValues);
    if (!isGrid_) {
      const auto endsTitle = [](const TableLine& line) {
        return line.isLabelOnly() && line.pieces.back().words.back().last == ':';
      };
      if (valued > 0 && std::ranges::any_of(band.first(band.size() - 1), endsTitle)) return false;
      if (band[0].isLabelOnly() && band.size() > 1 && band[1].hasLabel() &&
          isBold(band[0].pieces[0]) != isBold(band[1].pieces[0]))
        return false;
      return isEveryRowParted_ && valued < 2;
    }
    const size_t records = std::ranges::count_if(band, [](const TableLine& line) {
      return hasValues(line) && (line.hasLabel() || line.pieces[0].isText()) && !line.pieces[0].startsLowerCase();
    });
    if (isEveryRowParted_) return records < 2 && valued <= kMaxValueLines;
    return bands_.size() == 2 && valued < 2 && band.size() <= kMaxBandLines;
  }

  // Whether the label's next word would not have fitted on the line above.
  bool wraps(const Piece& above, const Piece& label) const {
    const Word& end = above.words.back();
    return isAnyOf(end.last, u",;-\ufffe") ||
           (above.last == 0 && above.words.size() > 1 &&
            end.box.right + label.words[0].box.width() + kSpaceEms * label.size > labelRight_);
  }

  bool continues(TableLines row, TableLines rest) const {
    const TableLine& line = rest.front();
    const TableLine& above = row.back();
    const float pitch = above.middle - line.middle;
    if (pitch > kMaxWrapPitchEms * line.size || hasStackedValues(row, line)) return false;
    if (pitch < kOverlapPitchEms * line.size) return true;
    // Cells that sit a little above their label belong with it.
    if (rest.size() > 1 && line.middle - rest[1].middle < kRaisedPitchEms * line.size &&
        !(line.hasLabel() && line.pieces[0].startsLowerCase())) {
      return false;
    }
    const TableLines recent = row.last(std::min(row.size(), kLinesCompared));
    const bool isValued = std::ranges::any_of(recent, hasValues);
    if (!line.hasLabel()) {
      const bool isTitle = line.pieces.size() == 1 && line.pieces[0].last > line.pieces[0].first;
      return !isTitle && (!hasValues(line) || !isValued);
    }

    const Piece& label = line.pieces[0];
    if (!row.front().hasLabel() && !above.hasLabel()) return false;
    const Word& end = above.pieces[0].words.back();
    if (end.last == ':' || (above.hasLabel() && end.face.bold != isBold(label))) return false;
    const bool runsOn = label.startsLowerCase() || (label.words[0].first == '(' && !label.words[0].enumerator);
    if (above.isLabelOnly() && !isValued && row.front().isLabelOnly()) {
      // Rows that are indented alike are a section under its title.
      const bool isIndented = label.box.left > above.pieces[0].box.left + kHangingIndentEms * line.size;
      const bool isSection = isIndented && rest.size() > 1 && startsRow(rest[1]) &&
                             std::abs(rest[1].pieces[0].box.left - label.box.left) < kHangingIndentEms * line.size;
      return runsOn || (!isSection && wraps(above.pieces[0], label));
    }
    if (pitch < kWrapPitchShare * rowPitch_) return true;
    if (runsOn) return line.isLabelOnly() || !row.front().pieces[0].startsLowerCase();
    const bool hangs = label.box.left > row.front().pieces[0].box.left + kHangingIndentEms * line.size;
    return line.isLabelOnly() && above.hasLabel() && hangs && label.words.back().last != ':' &&
           wraps(above.pieces[0], label);
  }

  bool isTagged_;
  bool isGrid_;                    // Its rows are marked, by tags or by a grid of rules.
  std::vector<TableLines> bands_;  // Between rules or the edges of shading.
  bool isEveryRowParted_;
  float labelRight_;
  float rowPitch_;
};

}  // namespace

std::vector<TableLines> findRows(TableLines lines, Columns columns, const Evidence& evidence) {
  return RowFinder(lines, columns, evidence.edges).find();
}

}  // namespace pincer::layout

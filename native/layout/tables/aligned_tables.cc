#include <cmath>

#include "layout/tables/finders.h"
#include "layout/tables/flow_lines.h"

namespace pincer::layout {
namespace {

// Distances between baselines: of any two lines in a table, and of rows whose numbers line up;
constexpr float kMaxPitchEms = 3.6f;
constexpr float kMaxAlignedPitchEms = 5;
// of a header's lines, without and with a rule to hold them together;
constexpr float kMaxHeaderPitchEms = 2.1f;
constexpr float kMaxRuledPitchEms = 3;
// of a wrapped cell's lines; and of a last total from the row above.
constexpr float kMaxWrapPitchEms = 1.35f;
constexpr float kMaxTotalPitchEms = 2.6f;
// A line is set apart if its pitch is this many times that of the last two rows.
constexpr float kApartPitchRatio = 1.4f;
// Type that is this many times the table's is a title.
constexpr float kTitleScale = 1.15f;
// Lines of one cell between two rows, and lines of a header.
constexpr size_t kMaxLooseLines = 12;
constexpr size_t kMaxHeaderLines = 16;
// A header's lines are held together by the table's top rule if it is no more lines above them than this.
constexpr size_t kMaxLinesToFrame = 3;
// A heading may be this much wider than the last column's values.
constexpr float kMaxOverhangEms = 6;
// A label starts within this share of the table's width.
constexpr float kLabelZoneShare = 1 / 3.f;
// After the last row, type smaller than this share of its own is a note, and a wrapped cell is this far indented.
constexpr float kMinRowScale = 0.95f;
constexpr float kMinCellIndentEms = 3;

class RunFinder : public FlowLines {
 public:
  using FlowLines::FlowLines;

  // The end of the run that starts at `first`. Labels, and wrapped or spanning cells, may lie between its rows.
  size_t findEnd(size_t first) const {
    Run run{first, first + 1, flow_[first].box, secondCell(flow_[first])->box.left};
    if (isData(flow_[first], nullptr)) run.record = &flow_[first];
    for (size_t index = run.last; index < flow_.size() && index - run.last < kMaxLooseLines; index++) {
      const Line& line = flow_[index];
      if (line.table()) break;
      const float pitch = pitchAbove(index);
      const bool isUnderHeader =
          !run.record && index == run.last && isRuledBelow(index - 1, run.second + line.size / 2);
      if (pitch > (run.record || isUnderHeader ? kMaxAlignedPitchEms : kMaxPitchEms)) break;
      if (leavesFrame(index, run.box)) break;
      run.isParted |=
          (pitch > kMaxPitchEms && !(isUnderHeader && isData(line, nullptr))) || isBetweenTables(index, run.box);
      const bool isNote =
          run.record && (isSentence(line, *run.record) || (isLooseProse(line) && pitch > kApartPitchRatio * run.pitch));
      const Fragment* cell = isNote ? nullptr : secondCell(line);
      if (!cell) {
        run.sentences += isNote || crosses(line, run.box.left, run.second);
        if (run.sentences > 2) break;
        continue;
      }
      if (startsAnother(index, run)) break;
      if (isData(line, run.record) && (!run.record || line.fragments.size() >= run.record->fragments.size()))
        run.record = &line;
      if (index == run.last) run.pitch = pitch;
      run = {first, index + 1, run.box.joined(line.box), cell->box.left, run.record, run.pitch};
    }
    while (run.last < flow_.size() && endsTable(run)) run.last++;
    return run.last;
  }

  // Takes in headings over the columns of values, and the labels between them and the first row.
  size_t findStart(size_t first, size_t last, size_t floor) const {
    const Lines run = flow_.subspan(first, last - first);
    const Box box = boundsOf(run);
    std::vector<float> labelEnds, valueStarts;
    for (const Line& line : run) {
      const Fragment* cell = secondCell(line);
      if (!cell || line.box.left > box.left + kLabelZoneShare * box.width()) continue;
      labelEnds.push_back(cell[-1].box.right);
      valueStarts.push_back(cell->box.left);
    }
    const float labelEnd = median(labelEnds, box.left), second = median(valueStarts, box.left);
    const auto record = std::ranges::find_if(run, [&](const Line& line) { return isData(line, nullptr); });
    for (auto line = record; record != run.end() && line != run.begin(); --line) {
      const bool isTitle = line[-1].size > kTitleScale * kTitleScale * record->size;
      if ((isTitle || isProse(line[-1]) || isSentence(line[-1], *record)) &&
          std::any_of(line, record, [&](const Line& each) { return secondCell(each); }))
        return first + (line - run.begin());
    }
    const bool hasHeader = !isData(flow_[first], nullptr);
    size_t start = first;
    for (size_t index = first; index > floor && first - index < kMaxHeaderLines; index--) {
      const Line& line = flow_[index - 1];
      if (line.table() || line.size > kTitleScale * std::max(flow_[first].size, run.back().size)) break;
      const float pitch = pitchAbove(index);
      const bool isUnderlined = isRuledBelow(index - 1, line.box.center().x), isTop = isUnderFrame(index - 1, box);
      bool isFramed = isTop;
      for (size_t up = 2; up <= kMaxLinesToFrame && index >= floor + up; up++)
        isFramed |= isUnderFrame(index - up, box);
      if (pitch > (isUnderlined || isFramed || !hasHeader ? kMaxRuledPitchEms : kMaxHeaderPitchEms)) break;
      const auto isHeadingRule = [&](size_t at) {
        return isRuledBelow(at, line.box.center().x) && !isRuledBelow(at, box.left + 1);
      };
      if (line.fragments.back().words.size() > kMinSentenceWords && !isTop && !isHeadingRule(index - 1) &&
          !isHeadingRule(index))
        break;
      if (isProse(line) || crosses(line, box.left, second) || line.box.right > box.right + kMaxOverhangEms * line.size)
        break;
      if (line.box.left < labelEnd && line.fragments.size() == 1) {
        const bool wraps = pitch < kMaxWrapPitchEms && !isUnderlined && flow_[index].fragments[0].startsLowerCase();
        if (index == start && wraps && line.box.right < second) start--;
        if (line.box.right > second || (hasHeader && !isFramed && pitch > kMaxWrapPitchEms)) break;
        continue;
      }
      const bool isCentred = std::abs(line.box.center().x - box.center().x) < line.size;
      if (isCentred && !isTop && (isRuledBelow(index - 1, box.left + 1) || (!isUnderlined && pitch > kMaxWrapPitchEms)))
        break;
      if (index != start && hasHeader && !isFramed && !isUnderlined && pitch > kMaxWrapPitchEms) break;
      start = index - 1;
    }
    return start;
  }

 private:
  struct Run {
    size_t first;
    size_t last;
    Box box;
    float second;                  // Where the last row's second cell starts.
    const Line* record = nullptr;  // Its fullest row of values.
    float pitch = 0;               // Between its last two rows.
    // What has come since its last row.
    size_t sentences = 0;
    bool isParted = false;
  };

  // Whether the line of several cells at `index` is not the next row of `run`.
  bool startsAnother(size_t index, const Run& run) const {
    const Line& line = flow_[index];
    const bool isCut = run.sentences > 0 || run.isParted;
    if (isData(line, run.record))
      return run.record ? isCut && !isAligned(line, *run.record) : run.isParted || run.sentences > 1;
    if (isCut || !run.record) return isCut;
    const size_t headings = countHeadings(line, run.record);
    const size_t values = std::ranges::count_if(run.record->fragments, [&](auto& part) { return isValue(part); });
    const bool isApart = pitchAbove(run.last) > std::max(kMaxHeaderPitchEms, kApartPitchRatio * run.pitch) ||
                         pitchAbove(index) > std::max(kMaxHeaderPitchEms, kApartPitchRatio * run.pitch);
    if (headings == 0 && !isApart) return false;
    // The second line of a header follows one that was taken for values.
    if (run.record == &flow_[run.last - 1] && index == run.last && index - run.first <= 2 && !isApart) return false;
    const Fragment& last = line.fragments.back();
    const int signs = (contentOf(last) == Content::Period) + (line.box.left > run.record->fragments[0].box.right) +
                      (isApart || index > run.last) + (isBold(last) && !isBold(run.record->fragments.back())) +
                      (isRuledBelow(index, last.box.center().x) &&
                       !isRuledBelow(index + 1 < flow_.size() ? index + 1 : index, last.box.center().x)) +
                      isApart;
    if (signs < (headings >= std::min<size_t>(2, values) ? 2 : 3)) return false;
    const Lines below = flow_.subspan(index + 1, std::min(kMaxHeaderLines, flow_.size() - index - 1));
    return isApart ||
           std::ranges::any_of(below, [&](const Line& next) { return !next.table() && isData(next, nullptr); });
  }

  // Whether the line after the run is a bare total, or the rest of a wrapped cell of the last row.
  bool endsTable(const Run& run) const {
    const Line &line = flow_[run.last], &above = flow_[run.last - 1];
    if (line.table() || secondCell(line) || line.size < kMinRowScale * above.size) return false;
    const float pitch = pitchAbove(run.last);
    if (isValue(line.fragments[0]) && std::abs(line.box.right - above.box.right) < kValueAlignedEms * line.size)
      return pitch < kMaxTotalPitchEms;
    if (pitch > kMaxWrapPitchEms || isRuledBelow(run.last - 1, line.box.center().x)) return false;
    const bool hangs = line.box.left > above.box.left + line.size / 2;
    return line.box.left > run.box.left + kMinCellIndentEms * line.size ||
           (line.box.right < run.second && (hangs || line.fragments[0].startsLowerCase()));
  }
};

}  // namespace

std::vector<AlignedTable> findAlignedTables(Lines flow, const Evidence& evidence, const Figures& figures) {
  const RunFinder runs(flow, evidence);
  std::vector<AlignedTable> tables;
  for (size_t index = 0; index < flow.size();) {
    if (flow[index].table() || !runs.secondCell(flow[index])) {
      index++;
      continue;
    }
    const size_t last = runs.findEnd(index);
    const size_t first = runs.findStart(index, last, tables.empty() ? 0 : tables.back().last);
    const Lines lines = flow.subspan(first, last - first);
    std::optional<Table> table = buildTable(lines, evidence);
    if (table && isPlausible(*table, lines, evidence) && !figures.fill(table->box)) {
      tables.push_back({first, last, std::move(*table)});
    }
    index = last;
  }
  return tables;
}

}  // namespace pincer::layout

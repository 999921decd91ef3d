#include "layout/tables/flow_lines.h"

#include <cmath>

namespace pincer::layout {
namespace {

// A gap this wide parts two cells of text.
constexpr float kMinCellGapEms = 1.5f;
// Two rules this far apart, with nothing between, close one table and open another.
constexpr float kMinRuleGapEms = 1.2f;
// A line starts at the table's margin if it is within this of it.
constexpr float kMarginEms = 2;
// A loosely justified line has at least this many words, with spaces that are equal within this.
constexpr size_t kMinLooseWords = 4;
constexpr float kEqualSpaceEms = 0.05f;
// A rule is under a line if it is within this, and runs across what it passes this share of.
constexpr float kMaxRuleDropEms = 1.5f;
constexpr float kMinRuleShare = 0.9f;
// A row of data has values in this share of its cells, and continues a table if this share of them line up.
constexpr float kMinValueShare = 1 / 3.f;
constexpr float kMinAlignedShare = 0.66f;

}  // namespace

const Fragment* FlowLines::secondCell(const Line& line) const {
  const auto& parts = line.fragments;
  for (size_t index = 1 + (parts[0].isMarker() && !parts[0].isNumeric()); index < parts.size(); index++) {
    const float left = parts[index - 1].box.right, right = parts[index].box.left;
    if (right - left > kMinCellGapEms * line.size || (right >= left && !isText(parts[index])) ||
        evidence_.upright.separates(left, right, line.middle())) {
      return &parts[index];
    }
  }
  if (parts.size() == 2 && parts[0].isMarker() && !isText(parts[0]) && !isText(parts[1])) return &parts[1];
  return parts.size() > 2 && !parts[1].isWordy() && !parts[0].isWordy() ? &parts[1] : nullptr;
}

float FlowLines::pitchAbove(size_t index) const {
  const Line &above = flow_[index - 1], &line = flow_[index];
  return (above.baseline - line.baseline) / std::max(above.size, line.size);
}

bool FlowLines::crosses(const Line& line, float margin, float second) {
  const Fragment& part = line.fragments[line.fragments.size() > 1 && line.fragments[0].isMarker()];
  return line.box.left < margin + kMarginEms * line.size && part.box.right > second &&
         line.firstWord().kind != WordKind::Leader;
}

bool FlowLines::isProse(const Line& line) {
  const Fragment& part = line.fragments.back();
  return part.startsLowerCase() && part.words.size() >= kMinSentenceWords && line.fragments.size() > 1 &&
         line.fragments[0].isWordy();
}

bool FlowLines::isSentence(const Line& line, const Line& record) const {
  const Fragment& part = line.fragments.back();
  const Fragment* cell = secondCell(record);
  return cell && part.words.size() >= kMinSentenceWords && part.box.right > cell->box.right && !isText(*cell) &&
         part.box.left < std::max(cell[-1].box.right, (record.box.left + cell->box.left) / 2);
}

bool FlowLines::isRuledBelow(size_t index, float x) const {
  const float floor = index + 1 < flow_.size() ? flow_[index + 1].middle() : -INFINITY;
  return evidence_.level.separates(std::max(floor, flow_[index].baseline - kMaxRuleDropEms * flow_[index].size),
                                   flow_[index].middle(), x);
}

bool FlowLines::passes(const Rule& rule, const Box& box) {
  return overlapOf({rule.from, 0, rule.to, 0}, box) > kMinRuleShare * box.width();
}

bool FlowLines::isUnderFrame(size_t index, const Box& box) const {
  const Line& line = flow_[index];
  const float ceiling = std::min(line.middle() + 2 * line.size, index > 0 ? flow_[index - 1].middle() : INFINITY);
  return std::ranges::any_of(evidence_.edges.between(line.middle(), ceiling),
                             [&](const Rule& rule) { return passes(rule, box); });
}

bool FlowLines::leavesFrame(size_t index, const Box& box) const {
  const Line& line = flow_[index];
  return std::ranges::any_of(evidence_.level.between(line.middle(), flow_[index - 1].middle()), [&](const Rule& rule) {
    return passes(rule, box) && rule.from < box.left + 1 && line.box.left < rule.from - line.size &&
           line.box.right > rule.to + line.size;
  });
}

bool FlowLines::isLooseProse(const Line& line) const {
  const auto& parts = line.fragments;
  if (parts.size() < kMinLooseWords || 2 * std::ranges::count_if(parts, &Fragment::startsLowerCase) < std::ssize(parts))
    return false;
  const float space = parts[1].box.left - parts[0].box.right;
  for (size_t index = 1; index < parts.size(); index++) {
    if (parts[index].words.size() > 1 ||
        std::abs(parts[index].box.left - parts[index - 1].box.right - space) > kEqualSpaceEms * line.size)
      return false;
  }
  return space < kMinCellGapEms * line.size;
}

bool FlowLines::isBetweenTables(size_t index, const Box& box) const {
  const Line& line = flow_[index];
  const Rule* lowest = nullptr;
  for (const Rule& rule : evidence_.level.between(line.middle(), flow_[index - 1].middle())) {
    if (!lowest && passes(rule, line.box)) lowest = &rule;
    if (lowest && rule.at - lowest->at > kMinRuleGapEms * line.size && passes(rule, box)) return true;
  }
  return false;
}

const Fragment* FlowLines::valueUnder(const Fragment& part, const Line& record) const {
  const auto parts = std::span(record.fragments).subspan(1);
  const auto next =
      std::ranges::lower_bound(parts, part.box.left - part.size, {}, [](auto& other) { return other.box.right; });
  return next != parts.end() && next->box.left < part.box.right + part.size && isValue(*next) ? &*next : nullptr;
}

size_t FlowLines::countHeadings(const Line& line, const Line* record) const {
  return std::ranges::count_if(line.fragments, [&](const Fragment& part) {
    const Content content = contentOf(part);
    if (content != Content::Text && content != Content::Period) return false;
    if (!record) return content == Content::Period && &part != &line.fragments[0];
    return part.box.left > record->fragments[0].box.right && (valueUnder(part, *record) || content == Content::Period);
  });
}

bool FlowLines::isData(const Line& line, const Line* record) const {
  const size_t values =
      std::count_if(line.fragments.begin() + 1, line.fragments.end(), [&](auto& part) { return isValue(part); });
  const auto hasDigits = [](const Fragment& part) {
    return std::ranges::find(part.words, WordKind::Number, &Word::kind) != part.words.end();
  };
  if (!record && std::none_of(line.fragments.begin() + 1, line.fragments.end(), hasDigits)) return false;
  return values > 0 && values >= countHeadings(line, record) &&
         (record || values >= kMinValueShare * (line.fragments.size() - 1));
}

bool FlowLines::isAligned(const Line& line, const Line& record) const {
  size_t values = 0, aligned = 0;
  for (const Fragment& part : std::span(line.fragments).subspan(1)) {
    if (!isValue(part)) continue;
    const Fragment* above = valueUnder(part, record);
    values++;
    aligned += above && misalignment(above->box, part.box) < kValueAlignedEms * part.size;
  }
  return values > 0 && aligned >= kMinAlignedShare * values;
}

}  // namespace pincer::layout

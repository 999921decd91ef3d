#include "layout/columns.h"

#include <cmath>
#include <functional>
#include <optional>

#include "layout/gutters.h"

namespace pincer::layout {
namespace {

// These two keep the work near-linear.
constexpr size_t kEdgesTried = 10;
constexpr int kMaxDepth = 12;

// A column starts at least this far from the margin, where text of at least this total width starts within this.
constexpr float kMinColumnEms = 1.5f;
constexpr float kMinEdgeWidthEms = 4;
constexpr float kEdgeEms = 0.4f;
// The strip that must be free, measured back from the column's edge.
constexpr float kStripStartEms = 0.6f;
constexpr float kStripEndEms = 0.2f;
// A table or a bullet may start this far before its column.
constexpr float kMaxOutdentEms = 1.2f;
// A rule that reaches this far to both sides of a gutter ends it.
constexpr float kRuleReachEms = 2;
// The rules of a table are looked for this far above and below a gutter.
constexpr float kMaxRowEms = 8;
// Type this many times the usual size is a heading.
constexpr float kHeadingScale = 1.15f;
// White space of this height parts what lies along a gutter into stretches.
constexpr float kMinBreakEms = 1.1f;
// Lines hold prose if this share of them run on.
constexpr float kMinRunOnShare = 0.25f;

// The lines from `first` to before `last` leave a strip free just before `x`.
struct Gutter {
  float x;
  size_t first;
  size_t last;
  float weight = 0;

  Lines of(Lines lines) const { return lines.subspan(first, last - first); }
};

// Where columns may start: the left edges that most text shares.
std::vector<float> findEdges(Lines lines, float em) {
  std::vector<std::pair<float, float>> starts;  // Each x, with the width that starts there.
  const float margin = boundsOf(lines).left + kMinColumnEms * em;
  for (const Line& line : lines) {
    for (const Fragment& fragment : line.fragments) {
      const float weight = fragment.table ? fragment.box.area() / em : fragment.box.width();
      if (fragment.box.left > margin) starts.emplace_back(fragment.box.left, weight);
    }
  }
  std::ranges::sort(starts);
  std::vector<std::pair<float, float>> shared;
  for (const auto& [x, weight] : starts) {
    if (shared.empty() || x > shared.back().first + kEdgeEms * em) shared.emplace_back(x, 0);
    shared.back().second += weight;
  }
  std::ranges::stable_sort(shared, std::greater(), &std::pair<float, float>::second);
  std::vector<float> edges;
  for (const auto& [x, weight] : shared) {
    if (edges.size() < kEdgesTried && weight > kMinEdgeWidthEms * em) edges.push_back(x);
  }
  return edges;
}

bool hasProse(Lines lines) {
  const auto runsOn = [](const Fragment& part) { return part.isWordy() && part.startsLowerCase(); };
  return std::ranges::count_if(lines, [&](const Line& line) { return std::ranges::any_of(line.fragments, runsOn); }) >
         kMinRunOnShare * lines.size();
}

// A running header, or a table above the columns, may leave the gutter free by chance.
void trimGutter(Lines lines, Gutter& gutter, float em) {
  std::vector<size_t> breaks{gutter.first};
  float bottom = lines[gutter.first].box.bottom;
  for (size_t index = gutter.first + 1; index < gutter.last; index++) {
    if (bottom - lines[index].box.top > kMinBreakEms * em) breaks.push_back(index);
    bottom = std::min(bottom, lines[index].box.bottom);
  }
  breaks.push_back(gutter.last);
  const auto isForeign = [&](size_t part) {
    const Lines stretch = lines.subspan(breaks[part], breaks[part + 1] - breaks[part]);
    if (stretch.size() == 1) {
      const Line& line = stretch[0];
      if (line.table()) return false;
      // A column does not end with a heading: that is the title of what follows.
      const bool isHeading =
          part > 0 && line.fragments.size() == 1 && (line.size > kHeadingScale * em || line.lastWord().face.bold);
      return isHeading || breaks[part] == 0 || breaks[part + 1] == lines.size();
    }
    return !hasProse(stretch) && countCrossings(stretch, gutter.x) > 2 && weighGutter(stretch, gutter.x) == 0;
  };
  size_t first = 0, last = breaks.size() - 1;
  while (last - first > 1 && isForeign(first)) first++;
  while (last - first > 1 && isForeign(last - 1)) last--;
  gutter.first = breaks[first];
  gutter.last = breaks[last];
}

// Whether the lines are no prose, and lie among three rules of one length that cross the gutter.
bool isInRuledTable(Lines lines, float x, float em, const RuleSet& level) {
  const float top = lines.front().middle(), bottom = lines.back().middle();
  const auto near = level.between(bottom - kMaxRowEms * em, top + kMaxRowEms * em);
  const auto crosses = [&](const Rule& rule) {
    return rule.from < x - kRuleReachEms * em && rule.to > x + kRuleReachEms * em;
  };
  const auto above = std::ranges::find_if(near, [&](const Rule& rule) { return rule.at > top && crosses(rule); });
  if (above == near.end() || top - bottom > 2 * kMaxRowEms * em) return false;
  const auto isAsLong = [&](const Rule& rule) {
    return std::abs(rule.from - above->from) + std::abs(rule.to - above->to) < kRuleReach;
  };
  return std::ranges::count_if(near, isAsLong) >= 3 && std::ranges::find_if(near, isAsLong)->at < bottom &&
         !hasProse(lines);
}

// Trims and weighs it, and says whether it is one.
bool weigh(Lines lines, Gutter& gutter, float em, const RuleSet& level) {
  if (gutter.last - gutter.first < 2) return false;
  if (!partsLineNumbers(gutter.of(lines), gutter.x)) trimGutter(lines, gutter, em);
  gutter.weight = weighGutter(gutter.of(lines), gutter.x);
  return gutter.weight > 0 && !isInRuledTable(gutter.of(lines), gutter.x, em, level) &&
         !isTableHeader(gutter.of(lines), lines.subspan(gutter.last), gutter.x);
}

// A rule across the gutter ends it, and what lies between two such rules is weighed by itself.
void addParts(Lines lines, const Gutter& whole, float em, const RuleSet& level, std::vector<Gutter>& found) {
  const auto crosses = [&](const Rule& rule) {
    return rule.from < whole.x - kRuleReachEms * em && rule.to > whole.x + kRuleReachEms * em;
  };
  for (size_t first = whole.first, last = first + 1; first < whole.last; first = last++) {
    while (last < whole.last &&
           std::ranges::none_of(level.between(lines[last].middle(), lines[last - 1].middle()), crosses))
      last++;
    if (last - first == whole.last - whole.first) return found.push_back(whole);
    if (Gutter part{whole.x, first, last}; weigh(lines, part, em, level)) found.push_back(part);
  }
}

std::optional<Gutter> findGutter(Lines lines, const RuleSet& level) {
  std::vector<float> sizes;
  for (const Line& line : lines) sizes.push_back(line.size);
  const float em = median(sizes, 0);
  std::vector<Gutter> found;
  for (const float x : findEdges(lines, em)) {
    const auto blocks = [&](const Fragment& part) {
      const bool isOutdented = part.box.left > x - kMaxOutdentEms * em && part.box.right > x + kMaxOutdentEms * em;
      return !isOutdented && part.box.left < x - kStripEndEms * em && part.box.right > x - kStripStartEms * em;
    };
    for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
      while (last < lines.size() && std::ranges::none_of(lines[last].fragments, blocks)) last++;
      Gutter gutter{x - (kStripStartEms + kStripEndEms) / 2 * em, first, last};
      if (weigh(lines, gutter, em, level)) addParts(lines, gutter, em, level, found);
    }
  }
  if (found.empty()) return {};
  // Cutting along a shorter one first would cut across the column beside the taller.
  Gutter best = *std::ranges::max_element(found, {}, &Gutter::weight);
  for (const Gutter& other : found) {
    if (other.first <= best.first && other.last >= best.last && other.last - other.first > best.last - best.first + 2)
      best = other;
  }
  return best;
}

void cut(Flow lines, int depth, const RuleSet& level, std::vector<Flow>& flows) {
  if (lines.empty()) return;
  const std::optional<Gutter> gutter = depth < kMaxDepth ? findGutter(lines, level) : std::nullopt;
  if (!gutter) return flows.push_back(std::move(lines));
  std::vector<Fragment> before, after;
  for (const Line& line : gutter->of(lines)) {
    for (const Fragment& part : line.fragments) (isBefore(part, gutter->x) ? before : after).push_back(part);
  }
  const auto moved = std::make_move_iterator(lines.begin());
  cut(Flow(moved, moved + gutter->first), depth + 1, level, flows);
  cut(groupLines(std::move(before)), depth + 1, level, flows);
  cut(groupLines(std::move(after)), depth + 1, level, flows);
  cut(Flow(moved + gutter->last, moved + lines.size()), depth + 1, level, flows);
}

}  // namespace

std::vector<Flow> findFlows(std::vector<Fragment> fragments, const RuleSet& level) {
  std::vector<Flow> flows;
  cut(groupLines(std::move(fragments)), 0, level, flows);
  return flows;
}

}  // namespace pincer::layout

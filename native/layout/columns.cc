#include "layout/columns.h"

#include <cmath>
#include <functional>
#include <optional>

namespace pincer::layout {
namespace {

// These two keep the work near-linear.
constexpr size_t kEdgesTried = 10;
constexpr int kMaxDepth = 12;

// The lines from `first` to before `last` leave a strip free just before `x`.
struct Gutter {
  float x;
  size_t first;
  size_t last;
  float weight = 0;
};

// Where columns may start: the left edges that most text shares.
std::vector<float> findEdges(Lines lines, float em) {
  std::vector<std::pair<float, float>> starts;  // Each x, with the width that starts there.
  const float margin = boundsOf(lines).left + 1.5f * em;
  for (const Line& line : lines) {
    for (const Fragment& fragment : line.fragments) {
      const float weight = fragment.table ? fragment.box.area() / em : fragment.box.width();
      if (fragment.box.left > margin) starts.emplace_back(fragment.box.left, weight);
    }
  }
  std::ranges::sort(starts);
  std::vector<std::pair<float, float>> shared;
  for (const auto& [x, weight] : starts) {
    if (shared.empty() || x > shared.back().first + 0.4f * em) shared.emplace_back(x, 0);
    shared.back().second += weight;
  }
  std::ranges::stable_sort(shared, std::greater(), &std::pair<float, float>::second);
  std::vector<float> edges;
  for (const auto& [x, weight] : shared) {
    if (edges.size() < kEdgesTried && weight > 4 * em) edges.push_back(x);
  }
  return edges;
}

bool isBefore(const Fragment& fragment, float x) { return fragment.box.center().x < x; }

// How often the drawing order crosses the gutter: once for most columns, and on each row for most tables.
size_t countCrossings(Lines lines, float x) {
  std::vector<std::pair<uint32_t, bool>> sides;
  for (const Line& line : lines) {
    for (const Fragment& fragment : line.fragments) sides.emplace_back(fragment.order, isBefore(fragment, x));
  }
  std::ranges::sort(sides);
  size_t crossings = 0;
  for (size_t index = 1; index < sides.size(); index++) crossings += sides[index].second != sides[index - 1].second;
  return crossings;
}

// The fragments that border a gutter on one side.
struct Side {
  std::vector<const Fragment*> fragments;

  float share(auto test) const {
    return std::ranges::count_if(fragments, test) / static_cast<float>(std::max<size_t>(1, fragments.size()));
  }
  float numericShare() const { return share(std::mem_fn(&Fragment::isNumeric)); }
  float markerShare() const { return share(std::mem_fn(&Fragment::isMarker)); }
  bool hasTable() const { return share(std::mem_fn(&Fragment::table)) > 0; }
  float textShare(size_t leastWords) const {
    const auto isWord = [](const Word& word) { return word.kind == WordKind::Text && word.length() > 2; };
    return share([&](const Fragment* fragment) {
      return std::ranges::any_of(fragment->words, isWord) && fragment->words.size() >= leastWords;
    });
  }
  // Line numbers, as in a pleading or a proof.
  bool countsUp() const {
    size_t steps = 0;
    for (size_t index = 1; index < fragments.size(); index++) {
      if (!fragments[index]->isNumeric() || !fragments[index - 1]->isNumeric()) continue;
      steps += (fragments[index]->words[0].last - fragments[index - 1]->words[0].last + 10) % 10 == 1;
    }
    return steps >= 5 && steps >= 0.7f * fragments.size();
  }
  // Sentences run on from line to line, which the labels of a table do not.
  bool runsOn() const {
    return share([](const Fragment* part) { return part->startsLowerCase() && !part->words[0].face.monospace; }) > 0.3f;
  }
  // Lines of prose are long, and about equally so.
  float proseShare() const {
    std::vector<float> widths;
    for (const Fragment* fragment : fragments) {
      if (fragment->isWordy()) widths.push_back(fragment->box.width());
    }
    if (widths.size() < 3) return 0;
    const float full = 0.8f * quantile(widths, 0.8f, 0);
    return std::ranges::count_if(widths, [&](float width) { return width >= full; }) /
           static_cast<float>(fragments.size());
  }
};

// Above 0 if the text on the two sides is read one side after the other; more, the more text that is.
float weighGutter(Lines lines, float x) {
  Side before, after;
  size_t level = 0;  // Lines with text on both sides, on the very same baseline.
  for (const Line& line : lines) {
    const auto next = std::ranges::find_if(line.fragments, [&](const auto& part) { return !isBefore(part, x); });
    const bool hasBefore = next != line.fragments.begin();
    const bool hasAfter = next != line.fragments.end();
    if (hasBefore) before.fragments.push_back(&next[-1]);
    if (hasAfter) after.fragments.push_back(&next[next->isMarker() && next + 1 != line.fragments.end()]);
    level += hasBefore && hasAfter && std::abs(next->baseline - next[-1].baseline) < 0.1f * line.size;
  }
  const size_t fewer = std::min(before.fragments.size(), after.fragments.size());
  if (fewer == 0 || before.markerShare() > 0.6f) return 0;
  const float lessProse = std::min(before.proseShare(), after.proseShare());
  const float moreProse = std::max(before.proseShare(), after.proseShare());
  const bool inRows = level >= 0.8f * fewer;
  const bool hasNumbers = std::max(before.numericShare(), after.numericShare()) > 0.5f;
  const size_t crossings = countCrossings(lines, x);

  bool isGutter;
  if (moreProse >= 0.5f && ((before.countsUp() && after.runsOn()) || (after.countsUp() && before.runsOn()))) {
    isGutter = true;
  } else if (crossings > 2 + fewer / 6 || (crossings > 1 && fewer < 3)) {
    // Drawn across: columns only if it is prose, and not drawn cell by cell.
    const bool isProse = lessProse >= 0.6f || (fewer >= 20 && lessProse >= 0.25f && before.runsOn() && after.runsOn());
    isGutter = isProse && (crossings >= fewer || !inRows);
  } else if (lessProse >= 0.4f || before.hasTable() || after.hasTable()) {
    isGutter = true;
  } else if (moreProse >= 0.5f) {
    isGutter = !(inRows && hasNumbers && level >= 0.7f * lines.size());
  } else {
    // Lists side by side, as in an index; not the parts of a formula or the labels of a figure.
    isGutter = inRows ? fewer >= 6 && std::min(before.textShare(2), after.textShare(2)) > 0.6f
                      : fewer >= 3 && std::min(before.textShare(1), after.textShare(1)) > 0.4f;
  }
  return isGutter ? fewer * (0.1f + lessProse + moreProse) : 0;
}

bool hasProse(Lines lines) {
  const auto runsOn = [](const Fragment& part) { return part.isWordy() && part.startsLowerCase(); };
  return 4 * std::ranges::count_if(lines,
                                   [&](const Line& line) { return std::ranges::any_of(line.fragments, runsOn); }) >
         std::ssize(lines);
}

// A running header, or a table above the columns, may leave the gutter free by chance.
void trimGutter(Lines lines, Gutter& gutter, float em) {
  std::vector<size_t> breaks{gutter.first};
  float bottom = lines[gutter.first].box.bottom;
  for (size_t index = gutter.first + 1; index < gutter.last; index++) {
    if (bottom - lines[index].box.top > 1.1f * em) breaks.push_back(index);
    bottom = std::min(bottom, lines[index].box.bottom);
  }
  breaks.push_back(gutter.last);
  const auto isForeign = [&](size_t part) {
    const Lines stretch = lines.subspan(breaks[part], breaks[part + 1] - breaks[part]);
    if (stretch.size() == 1) return !stretch[0].table() && (breaks[part] == 0 || breaks[part + 1] == lines.size());
    return !hasProse(stretch) && countCrossings(stretch, gutter.x) > 2 && weighGutter(stretch, gutter.x) == 0;
  };
  size_t first = 0, last = breaks.size() - 1;
  while (last - first > 1 && isForeign(first)) first++;
  while (last - first > 1 && isForeign(last - 1)) last--;
  gutter.first = breaks[first];
  gutter.last = breaks[last];
}

std::optional<Gutter> findGutter(Lines lines) {
  std::vector<float> sizes;
  for (const Line& line : lines) sizes.push_back(line.size);
  const float em = quantile(sizes, 0.5f, 0);
  std::vector<Gutter> found;
  for (const float x : findEdges(lines, em)) {
    const auto blocks = [&](const Fragment& part) {
      return part.box.left < x - 0.2f * em && part.box.right > x - 0.6f * em;
    };
    for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
      while (last < lines.size() && std::ranges::none_of(lines[last].fragments, blocks)) last++;
      if (last - first < 2) continue;
      Gutter gutter{x - 0.4f * em, first, last};
      trimGutter(lines, gutter, em);
      gutter.weight = weighGutter(lines.subspan(gutter.first, gutter.last - gutter.first), gutter.x);
      if (gutter.weight > 0) found.push_back(gutter);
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

void cut(Flow lines, int depth, std::vector<Flow>& flows) {
  if (lines.empty()) return;
  const std::optional<Gutter> gutter = depth < kMaxDepth ? findGutter(lines) : std::nullopt;
  if (!gutter) return flows.push_back(std::move(lines));
  std::vector<Fragment> before, after;
  for (size_t index = gutter->first; index < gutter->last; index++) {
    for (const Fragment& part : lines[index].fragments) (isBefore(part, gutter->x) ? before : after).push_back(part);
  }
  const auto moved = std::make_move_iterator(lines.begin());
  cut(Flow(moved, moved + gutter->first), depth + 1, flows);
  cut(groupLines(std::move(before)), depth + 1, flows);
  cut(groupLines(std::move(after)), depth + 1, flows);
  cut(Flow(moved + gutter->last, moved + lines.size()), depth + 1, flows);
}

}  // namespace

std::vector<Flow> findFlows(std::vector<Fragment> fragments) {
  std::vector<Flow> flows;
  cut(groupLines(std::move(fragments)), 0, flows);
  return flows;
}

}  // namespace pincer::layout

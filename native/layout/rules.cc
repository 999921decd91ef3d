#include "layout/rules.h"

#include <functional>

namespace pincer::layout {
namespace {

// Keeps the longest. No table has more, and it bounds the work of finding where they cross.
constexpr size_t kMaxRules = 2000;
constexpr float kMinRulePoints = 4;
// Strokes this close across their length are on one line.
constexpr float kSameLinePoints = 1.5f;

}  // namespace

RuleSet::RuleSet(std::vector<Rule> strokes) {
  std::ranges::sort(strokes, {}, &Rule::at);
  for (auto first = strokes.begin(); first != strokes.end();) {
    const float at = first->at;
    const auto last =
        std::find_if(first, strokes.end(), [&](const Rule& rule) { return rule.at > at + kSameLinePoints; });
    std::ranges::sort(first, last, {}, &Rule::from);
    rules_.push_back({at, first->from, first->to});
    for (; first != last; ++first) {
      if (first->from > rules_.back().to + kRuleReach) rules_.push_back({at, first->from, first->to});
      rules_.back().to = std::max(rules_.back().to, first->to);
    }
  }
  const auto length = [](const Rule& rule) { return rule.to - rule.from; };
  std::erase_if(rules_, [&](const Rule& rule) { return length(rule) < kMinRulePoints; });
  if (rules_.size() <= kMaxRules) return;
  std::ranges::nth_element(rules_, rules_.begin() + kMaxRules, std::greater(), length);
  rules_.resize(kMaxRules);
  std::ranges::sort(rules_, {}, &Rule::at);
}

std::span<const Rule> RuleSet::between(float low, float high) const {
  const auto first = std::ranges::lower_bound(rules_, low, {}, &Rule::at);
  return {first, std::ranges::upper_bound(first, rules_.end(), high, {}, &Rule::at)};
}

bool RuleSet::separates(float low, float high, float along) const {
  return std::ranges::any_of(between(low, high),
                             [&](const Rule& rule) { return rule.from <= along && along <= rule.to; });
}

Rules findRules(std::span<const Box> strokes, const Matrix& frame) {
  std::vector<Rule> level, upright;
  for (const Box& stroke : strokes) {
    const Box box = frame.apply(stroke);
    if (box.width() >= box.height()) {
      level.push_back({box.center().y, box.left, box.right});
    } else {
      upright.push_back({box.center().x, box.bottom, box.top});
    }
  }
  return {RuleSet(std::move(level)), RuleSet(std::move(upright))};
}

RuleSet findShadeEdges(std::span<const Box> shades, const Matrix& frame) {
  std::vector<Rule> edges;
  const Box* cell = nullptr;
  for (const Box& shade : shades) {
    // Word processors shade a cell, then each line in it again.
    if (cell && cell->grown(1).contains(shade)) continue;
    cell = &shade;
    const Box box = frame.apply(shade);
    edges.push_back({box.top, box.left, box.right});
    edges.push_back({box.bottom, box.left, box.right});
  }
  return RuleSet(std::move(edges));
}

}  // namespace pincer::layout

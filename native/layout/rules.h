// Drawn strokes become whole rules, sorted for look-up.
#pragma once

#include <span>
#include <vector>

#include "text/geometry.h"

namespace pincer::layout {

// Strokes this close, in points, are one rule, and rules this close meet.
inline constexpr float kRuleReach = 2.5f;

// A level rule lies at y = `at`, from x = `from` to `to`. An upright one has the axes swapped.
struct Rule {
  float at;
  float from;
  float to;
};

// Rules that run one way.
class RuleSet {
 public:
  RuleSet() = default;
  explicit RuleSet(std::vector<Rule> strokes);

  std::span<const Rule> all() const { return rules_; }
  // Those with `at` from `low` to `high`.
  std::span<const Rule> between(float low, float high) const;
  // Whether one of those passes the place `along` its length.
  bool separates(float low, float high, float along) const;

 private:
  std::vector<Rule> rules_;
};

struct Rules {
  RuleSet level;
  RuleSet upright;
};

Rules findRules(std::span<const Box> strokes, const Matrix& frame);

// The top and bottom edges of shaded areas, which part rows as rules do.
RuleSet findShadeEdges(std::span<const Box> shades, const Matrix& frame);

}  // namespace pincer::layout

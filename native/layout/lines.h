// Words become fragments, which no wide gap or rule interrupts, and fragments on one baseline become lines.
#pragma once

#include "layout/rules.h"
#include "layout/words.h"

namespace pincer::layout {

// Text that is raised or lowered by more than this is on another line.
inline constexpr float kMaxBaselineShiftEms = 0.72f;
// A box to tick belongs to a word this far after it.
inline constexpr float kMaxTickSpaceEms = 2;
// The middle of a line of type, over its baseline.
inline constexpr float kMiddleEms = 0.3f;

struct Fragment {
  Words words;  // In the order they were drawn, which is also right for formulas and right-to-left text.
  Box box;
  float baseline = 0;
  float size = 0;
  uint32_t order = 0;      // Its first glyph.
  Block* table = nullptr;  // Set if it only holds the place of a ruled table, and has no words.

  Fragment() = default;
  explicit Fragment(Words words);

  float middle() const { return baseline + kMiddleEms * size; }
  // A number with its signs, or the dash that stands for none.
  bool isNumeric() const;
  // Long enough to be a line of prose.
  bool isWordy() const;
  // A bullet or an item's number, alone.
  bool isMarker() const;
  // A box, ticked or not, alone.
  bool isTick() const;
  bool startsLowerCase() const;
  // Whether the other's words were drawn right after its own.
  bool isFollowedBy(const Fragment& other) const { return words.data() + words.size() == other.words.data(); }
};

struct Line {
  std::vector<Fragment> fragments;  // In reading order. Never empty.
  Box box;
  float baseline = 0;
  float size = 0;

  explicit Line(std::vector<Fragment> fragments);

  float middle() const { return baseline + kMiddleEms * size; }
  Block* table() const { return fragments.front().table; }
  // These two are not for a table's line.
  const Word& firstWord() const { return fragments.front().words.front(); }
  const Word& lastWord() const { return fragments.back().words.back(); }
};

using Lines = std::span<const Line>;

bool isCurrency(const Word& word);

// The fragments point into `words`.
std::vector<Fragment> joinWords(Words words, const RuleSet& uprightRules);

// From the top down. A table has a line to itself.
std::vector<Line> groupLines(std::vector<Fragment> fragments);

std::vector<Fragment> fragmentsOf(Lines lines);
Box boundsOf(Lines lines);

// The value below which `share` of them lie, or `fallback` if there are none.
float quantile(std::vector<float> values, float share, float fallback);
inline float median(std::vector<float> values, float fallback) { return quantile(std::move(values), 0.5f, fallback); }

}  // namespace pincer::layout

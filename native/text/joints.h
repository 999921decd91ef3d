// What stands between one drawn glyph and the next: PDFium's guess at it, and the distances that can correct the guess.
#pragma once

#include <cmath>
#include <span>

#include "text/glyph.h"

namespace pincer {

// In ems. Narrower than a space, and wider than kerning.
inline constexpr float kMinWordGap = 0.17f;

// In ems: more than a superscript is raised, and less than lines are apart.
inline constexpr float kMaxRiseInLine = 0.7f;

enum class Separator : uint8_t { None, Space, LineBreak };

struct Joint {
  uint32_t last;  // Indexes of glyphs, with only spaces between.
  uint32_t next;
  Separator separator;
  bool isTyped = false;      // The PDF has a space here, so it is no guess.
  bool isMeasured = false;   // Both run the same way, square to the page. Otherwise the distances are 0.
  bool isRewritten = false;  // `separator` is to replace what stands there.
  bool isSameSize = false;
  float gap = 0;   // In ems, from the end of the one to the origin of the other.
  float rise = 0;  // In ems, between their baselines.

  bool sharesBaseline() const { return isMeasured && std::abs(rise) < 0.06f; }
  bool runsOn() const { return sharesBaseline() && gap > -0.35f; }
  Separator separatorByGap() const { return isTyped || gap > kMinWordGap ? Separator::Space : Separator::None; }
  void set(Separator wanted) {
    isRewritten |= wanted != separator;
    separator = wanted;
  }
};

inline bool isSquareToPage(Point direction) { return std::abs(direction.x * direction.y) < 0.005f; }

inline bool endsLine(const Glyphs& glyphs, const Joint& joint) {
  return joint.separator == Separator::LineBreak || glyphs.list[joint.last].code == kLineEndHyphen;
}

// Any two glyphs of the list. The joint has no separator.
Joint measureJoint(const Glyphs& glyphs, uint32_t last, uint32_t next);

// In order. The units of one drawn glyph have none between them.
std::vector<Joint> findJoints(const Glyphs& glyphs);

// Puts in the separators that were rewritten. Typed spaces stay.
void applyJoints(Glyphs& glyphs, std::span<const Joint> joints);

Glyph generatedGlyph(char16_t code);

}  // namespace pincer

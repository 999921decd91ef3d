#include "text/line_breaks.h"

#include "text/characters.h"

namespace pincer {
namespace {

// From this many false breaks on, none of the page's can be trusted.
constexpr ptrdiff_t kMinBreaksOfWrongGuess = 3;

}  // namespace

bool isFalseBreak(const Glyphs& glyphs, const Joint& joint) { return joint.runsOn() && endsLine(glyphs, joint); }

void mendLineBreaks(Glyphs& glyphs, std::span<Joint> joints) {
  const auto isFalse = [&](const Joint& joint) { return isFalseBreak(glyphs, joint); };
  const bool isWrongGuess = std::ranges::count_if(joints, isFalse) >= kMinBreaksOfWrongGuess;
  for (Joint& joint : joints) {
    Glyph& last = glyphs.list[joint.last];
    const bool isInDoubt =
        isWrongGuess && joint.isMeasured && !isWide(last.code) && !isWide(glyphs.list[joint.next].code);
    const bool isOnLine = std::abs(joint.rise) < kMaxRiseInLine;
    if (isFalse(joint) || (isInDoubt && isOnLine && joint.gap > -1 && endsLine(glyphs, joint))) {
      if (last.code == kLineEndHyphen) last.code = '-';
      joint.set(joint.separatorByGap());
    } else if (isInDoubt && !isOnLine && !endsLine(glyphs, joint)) {
      joint.set(Separator::LineBreak);
    }
  }
}

}  // namespace pincer

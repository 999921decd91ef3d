#include <cmath>

#include "analysis/ink/unexplained_ink.h"

namespace pincer::ink {
namespace {

using marks::Part;
using marks::Phrase;

// In ems, and heights from the baseline.
constexpr float kMaxBarLength = 14;
constexpr float kMaxOverbarLength = 7;
constexpr float kMinOverbarHeight = 0.55f;
constexpr float kMaxOverbarHeight = 1.05f;
constexpr float kMaxOverhang = 0.25f;
constexpr float kMaxUnderlineDepth = 0.42f;
constexpr float kMaxNumeratorDepth = 0.8f;
constexpr float kMaxDenominatorHeight = 1.4f;
// A fraction's bar is level with the minus signs of the text around it.
constexpr float kMinAxisHeight = 0.17f;
constexpr float kMaxAxisHeight = 0.42f;
constexpr float kMaxAxisGap = 0.8f;
constexpr float kMaxCrossingThickness = 0.6f;
constexpr float kMinBlockPoints = 16;
// Each is compared with every part of the page.
constexpr size_t kMaxSuspects = 50;

// What stands around one short level line.
struct Surroundings {
  bool hasNumerator = false;
  bool hasDenominator = false;
  bool isOnAxis = false;
  bool underlines = false;
  bool overlines = false;
};

Surroundings survey(const Box& line, const marks::UprightPage& page) {
  Surroundings found;
  const float y = line.center().y;
  const float em = page.maxSize;
  page.forEachPhrase(
      {line.left - em, y - kMaxDenominatorHeight * em, line.right + em, y + kMaxNumeratorDepth * em},
      [&](const Phrase& phrase) {
        const float height = phrase.heightOf(y);
        const float gap = phrase.gapTo(line);
        const float slack = kMaxOverhang * phrase.size;
        if (line.width() > kMaxBarLength * phrase.size || line.height() > 0.15f * phrase.size) return;
        found.isOnAxis |= height >= kMinAxisHeight && height <= kMaxAxisHeight && gap < kMaxAxisGap * phrase.size &&
                          (gap > -slack || phrase.box.width() > line.width());
        found.underlines |= gap < phrase.size && height < kMinAxisHeight && -height <= kMaxUnderlineDepth;
        if (gap > 0) return;
        const bool isWithin = phrase.box.left > line.left - slack && phrase.box.right < line.right + slack;
        const bool spans = phrase.box.left < line.left + slack && phrase.box.right > line.right - slack;
        found.hasNumerator |= isWithin && height < 0 && -height <= kMaxNumeratorDepth;
        found.hasDenominator |= isWithin && height > kMinOverbarHeight && height <= kMaxDenominatorHeight;
        found.overlines |= spans && line.width() > slack && line.width() < kMaxOverbarLength * phrase.size &&
                           height >= kMinOverbarHeight && height <= kMaxOverbarHeight &&
                           y > phrase.box.top - 0.2f * phrase.size;
      });
  return found;
}

// A table's rule comes in pieces, one for each cell, or meets upright ones.
bool joinsOtherRule(const Part& line, const marks::UprightPage& page) {
  return std::ranges::any_of(page.parts, [&](const Part& other) {
    return other.kind != Part::Kind::Shape && other.box.touches(line.box.grown(0.6f)) &&
           !line.box.grown(0.6f).contains(other.box) && !other.box.contains(line.box.grown(1));
  });
}

// It goes through words, but is too thick or too long to have been read as a strike, as one across a table's row is.
bool crossesWords(const Part& line, const Evidence& evidence) {
  const float y = line.box.center().y;
  const marks::UprightPage& page = evidence.page;
  bool crosses = false;
  page.forEachPhrase({line.box.left, y - kMaxAxisHeight * page.maxSize, line.box.right, y}, [&](const Phrase& phrase) {
    crosses |= line.item > phrase.item && phrase.heightOf(y) >= kMinAxisHeight &&
               phrase.heightOf(y) <= kMaxAxisHeight && line.box.height() < kMaxCrossingThickness * phrase.size &&
               phrase.box.clipped(line.box).width() > 2 * phrase.size;
  });
  const auto isThisLine = [&](const marks::Stroke& stroke) { return stroke.line.item == line.item; };
  const Drawn& item = evidence.scene.items[line.item];
  return crosses && item.isPath() && marks::isInk(item) && item.clip.touches(item.box) &&
         std::ranges::none_of(evidence.marks.strokes, isThisLine);
}

// A bar over several removed lines.
bool isBlackBlock(const Part& part, const Evidence& evidence) {
  const Drawn& item = evidence.scene.items[part.item];
  if (item.kind != Drawn::Kind::Rectangle || !item.fill.isDark()) return false;
  const Box& box = part.box;
  if (box.height() < kMinBlockPoints || box.width() < 4 * kMinBlockPoints || evidence.isInMargin(box)) return false;
  bool isBackground = false;
  evidence.page.forEachPhraseAt(box.grown(1), [&](const Phrase&) { isBackground = true; });
  return !isBackground && !evidence.isWritten(box) && !evidence.isInFigure(box);
}

}  // namespace

bool hasUnexplainedLines(const Evidence& evidence) {
  const marks::UprightPage& page = evidence.page;
  size_t tried = 0;
  for (const Part& part : page.parts) {
    const bool isLevel = part.kind == Part::Kind::Level || part.kind == Part::Kind::Area;
    if (isLevel && crossesWords(part, evidence) && !evidence.isInFigure(part.box)) return true;
    bool isSuspect = part.kind == Part::Kind::Area && isBlackBlock(part, evidence);
    if (part.kind == Part::Kind::Level && part.box.width() <= kMaxBarLength * page.maxSize &&
        marks::isInk(evidence.scene.items[part.item])) {
      const Surroundings around = survey(part.box, page);
      isSuspect = (around.hasNumerator && around.hasDenominator && around.isOnAxis) ||
                  (around.overlines && !around.underlines && !(around.hasNumerator && around.hasDenominator));
    }
    if (!isSuspect || evidence.isInFigure(part.box)) continue;
    if (!joinsOtherRule(part, page)) return true;
    if (++tried == kMaxSuspects) break;
  }
  return false;
}

}  // namespace pincer::ink

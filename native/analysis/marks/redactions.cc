#include "analysis/marks/redactions.h"

#include <cmath>

#include "text/characters.h"

namespace pincer::marks {
namespace {

// In ems of the text beside it.
constexpr float kMinHeight = 0.7f;
constexpr float kMaxHeight = 1.9f;
constexpr float kMaxWordGap = 1.2f;
// Anything squarer is a filled check box or an icon.
constexpr float kMinAspect = 1.3f;
// With text only after it, anything shorter is a legend's sample or a bullet.
constexpr float kMinLeadingWidth = 3;
constexpr float kMaxLineGap = 1.3f;
constexpr float kMaxReachPoints = 400;
// Each is compared with every part of the page.
constexpr size_t kMaxBars = 500;

// Where the baseline of removed text lay.
Box lineOf(const Box& bar) { return {bar.left, bar.bottom - 0.1f * bar.height(), bar.right, bar.center().y}; }

// A very thick line is a bar too.
const Colour& paintOf(const Drawn& item) { return item.filled ? item.fill : item.stroke; }

bool fits(const Box& bar, const Phrase& phrase) {
  return bar.height() >= kMinHeight * phrase.size && bar.height() <= kMaxHeight * phrase.size &&
         bar.width() >= kMinAspect * bar.height();
}

// Wide phrases may only seem to cross it, since one item of text can step over a gap.
bool holdsText(const Box& bar, const UprightPage& page) {
  bool holds = false;
  page.forEachPhraseAt(bar, [&](const Phrase& phrase) { holds |= bar.grown(1).contains(phrase.box); });
  return holds;
}

std::optional<Bar> placeBar(const Part& part, std::span<const Bar> earlier, const UprightPage& page) {
  const Box& bar = part.box;
  const Box line = lineOf(bar);
  std::optional<Phrase> nearest;
  bool followsText = false;
  bool leadsText = false;
  page.forEachPhrase({bar.left - kMaxReachPoints, line.bottom, bar.right + kMaxReachPoints, line.top},
                     [&](const Phrase& phrase) {
                       if (!fits(bar, phrase)) return;
                       followsText |= phrase.box.left < bar.left && phrase.gapTo(bar) < kMaxWordGap * phrase.size;
                       leadsText |= phrase.box.left > bar.left && phrase.gapTo(bar) < 2 * kMaxWordGap * phrase.size;
                       if (!nearest || phrase.gapTo(bar) < nearest->gapTo(bar)) nearest = phrase;
                     });
  if (nearest && (followsText || !leadsText || bar.width() >= kMinLeadingWidth * nearest->size))
    return Bar{part, *nearest, false};
  if (nearest) return {};

  page.forEachPhrase({bar.left, bar.top, bar.right, bar.top + kMaxLineGap * page.maxSize}, [&](const Phrase& phrase) {
    const bool isLineAbove = -phrase.heightOf(bar.top) <= kMaxLineGap && bar.height() >= 0.9f * phrase.size;
    if (isLineAbove && fits(bar, phrase) && !nearest) nearest = phrase;
  });
  if (!nearest && !earlier.empty()) {
    const Box& last = earlier.back().part.box;
    if (last.grown(0.7f * last.height()).touches(bar) && fits(bar, earlier.back().phrase))
      nearest = earlier.back().phrase;
  }
  if (!nearest || bar.width() < kMinLeadingWidth * nearest->size) return {};
  return Bar{part, *nearest, true};
}

// A table's black header has cells with no text in them. A chart's bars start from an axis, or go on in other colours.
bool touchesDrawing(const Bar& bar, const UprightPage& page, const Scene& scene) {
  const Box& box = bar.part.box;
  return std::ranges::any_of(page.parts, [&](const Part& other) {
    if (other.item == bar.part.item || !other.box.touches(box.grown(0.3f)) || other.box.contains(box.grown(0.5f)))
      return false;
    if (other.item > bar.part.item && box.grown(-0.5f).contains(other.box)) return true;
    if (other.kind == Part::Kind::Upright) return other.box.height() > 2 * box.height();
    const Drawn& item = scene.items[other.item];
    if (other.kind != Part::Kind::Area || paintOf(item).isPale()) return false;
    return !paintOf(item).isDark() || holdsText(other.box, page);
  });
}

// A chart's bars start from one edge, and each has its value just past its end.
bool isChartBar(const Bar& bar, std::span<const Bar> bars, const GlyphEditor& editor) {
  const auto hasValue = [&](const Bar& other) {
    if (std::abs(other.part.box.left - bar.part.box.left) > 0.5f) return false;
    const auto right = editor.neighboursOf(lineOf(other.part.box), 2 * other.phrase.size).right;
    return right && (isDigit(editor[*right].code) || isAnyOf(editor[*right].code, u"$£€"));
  };
  return hasValue(bar) && std::ranges::count_if(bars, hasValue) > 1;
}

}  // namespace

std::vector<Bar> findBlackBars(const UprightPage& page, const Scene& scene) {
  std::vector<Bar> bars;
  size_t tried = 0;
  for (const Part& part : page.parts) {
    if (part.kind != Part::Kind::Area) continue;
    const Drawn& item = scene.items[part.item];
    if (!item.isPath() || !paintOf(item).isDark() || part.box.height() > kMaxHeight * page.maxSize) continue;
    // The parts of a frame, or of an outlined letter, are not all ink.
    const bool isPlain =
        item.segmentCount <= 6 || (item.segmentCount % 5 == 0 && !part.box.grown(3).contains(page.upright(item.box)));
    const bool repeats = !bars.empty() && bars.back().part.box.grown(1).contains(part.box);
    if (!isPlain || repeats || holdsText(part.box, page)) continue;
    const std::optional<Bar> bar = placeBar(part, bars, page);
    if (bar && tried++ < kMaxBars && !touchesDrawing(*bar, page, scene)) bars.push_back(*bar);
  }
  return bars;
}

void writeRedactions(std::vector<Bar>& bars, GlyphEditor& editor) {
  const std::vector<Bar> all = bars;
  std::erase_if(bars, [&](const Bar& bar) {
    const Box& box = bar.part.box;
    const float inset = 0.15f * bar.phrase.size;
    return !editor.find({box.left + inset, lineOf(box).bottom, box.right - inset, box.top - inset}).empty() ||
           isChartBar(bar, all, editor);
  });
  for (const Bar& bar : bars) {
    if (bar.hasOwnLine) {
      const Phrase& phrase = bar.phrase;
      const auto above = editor.find({phrase.box.left, phrase.baseline - 1, phrase.box.right, phrase.baseline + 1});
      if (!above.empty()) editor.writeLine(u"[redacted]", bar.part.box, above.back());
    } else if (const auto beside = editor.neighboursOf(lineOf(bar.part.box), kMaxReachPoints);
               beside.left || beside.right) {
      editor.write(u"[redacted]", bar.part.box, beside);
    }
  }
}

}  // namespace pincer::marks

#include "analysis/ink/unexplained_ink.h"

namespace pincer::ink {
namespace {

using marks::Phrase;

// Shares of the page's height.
constexpr float kTopMarginShare = 0.13f;
constexpr float kLetterheadShare = 0.25f;
constexpr float kBottomMarginShare = 0.1f;
// In ems of the text beside it.
constexpr float kMinSymbolHeight = 0.5f;
constexpr float kMaxSymbolHeight = 2;
constexpr float kMaxBulletGap = 4;
constexpr float kMaxWordGap = 1;

}  // namespace

bool Evidence::isInMargin(const Box& box) const {
  const Box& bounds = page.bounds;
  const float depth = (bounds.top - box.center().y) / bounds.height();
  if (depth > kLetterheadShare) return depth > 1 - kBottomMarginShare;
  bool isUnderText = false;
  page.forEachPhrase({box.left, box.top, box.right, bounds.top}, [&](const Phrase&) { isUnderText = true; });
  return depth < kTopMarginShare || !isUnderText;
}

bool Evidence::isInFigure(const Box& box) const {
  return std::ranges::any_of(figures, [&](const Box& figure) { return figure.contains(box.center()); });
}

bool Evidence::isWritten(const Box& box) const {
  return std::ranges::any_of(marks.boxes,
                             [&](const auto& check) { return check.box.grown(2).contains(box.center()); }) ||
         std::ranges::any_of(marks.bars, [&](const auto& bar) { return bar.part.box.contains(box.center()); });
}

bool Evidence::isSymbol(const Box& box) const {
  bool isOnLine = false;
  bool followsWord = false;
  bool leadsText = false;
  page.forEachPhrase(
      {page.bounds.left, box.bottom - 0.3f * box.height(), page.bounds.right, box.center().y},
      [&](const Phrase& phrase) {
        if (box.height() < kMinSymbolHeight * phrase.size || box.height() > kMaxSymbolHeight * phrase.size) return;
        const bool isBefore = phrase.box.left < box.left;
        isOnLine |= isBefore;
        followsWord |= isBefore && phrase.gapTo(box) < kMaxWordGap * phrase.size;
        leadsText |= !isBefore && phrase.gapTo(box) < kMaxBulletGap * phrase.size;
      });
  return followsWord || (isOnLine && !leadsText);
}

bool hasUnexplainedInk(const Scene& scene, const marks::PageMarks& marks, const Annotations& annotations,
                       std::span<const Box> figures, bool hasCaption, const PictureTest& examine) {
  const auto isUnclear = [](const marks::CheckBox& box) { return box.state == marks::CheckBox::State::Unclear; };
  if (std::ranges::any_of(annotations.drawings, [&](const Box& box) { return box.clipped(scene.page).area() > 0; })) {
    return true;
  }
  if (marks.page.phrases.empty() || marks.page.parts.empty()) return false;
  Evidence evidence{scene, marks, marks.page, {}, hasCaption};
  for (const Box& figure : figures) evidence.figures.push_back(marks.page.upright(figure));
  for (const marks::CheckBox& box : marks.boxes) {
    if (isUnclear(box) && !evidence.isInFigure(box.box)) return true;
  }
  return hasUnexplainedLines(evidence) || hasUnexplainedShapes(evidence) ||
         (examine && hasUnexplainedPictures(evidence, examine));
}

}  // namespace pincer::ink

#include "analysis/ink/unexplained_ink.h"

namespace pincer::ink {
namespace {

using marks::Run;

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
  page.forEachRun({box.left, box.top, box.right, bounds.top}, [&](const Run&) { isUnderText = true; });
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
  page.forEachRun({page.bounds.left, box.bottom - 0.3f * box.height(), page.bounds.right, box.center().y},
                  [&](const Run& run) {
                    if (box.height() < kMinSymbolHeight * run.size || box.height() > kMaxSymbolHeight * run.size)
                      return;
                    const bool isBefore = run.box.left < box.left;
                    isOnLine |= isBefore;
                    followsWord |= isBefore && run.gapTo(box) < kMaxWordGap * run.size;
                    leadsText |= !isBefore && run.gapTo(box) < kMaxBulletGap * run.size;
                  });
  return followsWord || (isOnLine && !leadsText);
}

bool hasUnexplainedInk(const Scene& scene, const marks::PageMarks& marks, const Annotations& annotations,
                       std::span<const Box> figures, const PictureTest& examine) {
  const auto isUnclear = [](const marks::CheckBox& box) { return box.state == marks::CheckBox::State::Unclear; };
  if (std::ranges::any_of(annotations.drawings, [&](const Box& box) { return box.clipped(scene.page).area() > 0; })) {
    return true;
  }
  if (marks.page.runs.empty() || marks.page.parts.empty()) return false;
  Evidence evidence{scene, marks, marks.page, {}};
  for (const Box& figure : figures) evidence.figures.push_back(marks.page.upright(figure));
  for (const marks::CheckBox& box : marks.boxes) {
    if (isUnclear(box) && !evidence.isInFigure(box.box)) return true;
  }
  return hasUnexplainedLines(evidence) || hasUnexplainedShapes(evidence) ||
         (examine && hasUnexplainedPictures(evidence, examine));
}

}  // namespace pincer::ink

#include "analysis/marks/page_marks.h"

#include "analysis/marks/typed_values.h"

namespace pincer::marks {
namespace {

// Less off the page is a printer's note, or was put there to go unseen. That stays, as hidden text.
constexpr size_t kMinCroppedPhrases = 8;
constexpr float kMaxCroppedShare = 0.75f;

void removeCropped(const Box& page, const Glyphs& glyphs, GlyphEditor& editor) {
  const auto isCropped = [&](uint32_t index) { return !glyphs.list[index].box.touches(page); };
  for (uint32_t first = 0; first < glyphs.list.size(); first++) {
    if (isSpace(glyphs.list[first].code) || !isCropped(first)) continue;
    uint32_t last = first;
    for (auto next = editor.nextInk(last, 1); next && isCropped(*next); next = editor.nextInk(last, 1)) last = *next;
    editor.remove(first, last);
    first = last;
  }
}

}  // namespace

PageMarks::PageMarks(const Scene& scene, const Annotations& annotations)
    : page(scene),
      scripts(findScripts(page)),
      strokes(findMidlineStrokes(page, scene)),
      boxes(findCheckBoxes(page, scene, annotations)),
      ticks(findTicksOnText(page, scene, annotations)),
      bars(findBlackBars(page, scene)),
      lateValues(findLateValues(page)),
      isAnnotated(std::ranges::any_of(
          annotations.comments, [](const Comment& comment) { return comment.strikesOut || !comment.typed.empty(); })),
      isCropped(page.phrasesOffPage >= (scene.shownShare <= kMaxCroppedShare ? 1 : kMinCroppedPhrases)) {}

void PageMarks::apply(const Scene& scene, Glyphs& glyphs, Annotations& annotations, bool withUnderlines) {
  const std::vector<Stroke> underlines = withUnderlines ? findUnderlines(page, scene) : std::vector<Stroke>{};
  if (!hasCandidates() && underlines.empty()) return;
  GlyphEditor editor(glyphs, page);
  if (isCropped) removeCropped(scene.page, glyphs, editor);
  markStrokes(strokes, page, scene, editor);
  markStrikeouts(annotations.comments, page, editor);
  markUnderlines(underlines, editor);
  markScripts(scripts, editor);
  writeCheckBoxes(boxes, editor);
  tickBoxGlyphs(ticks, boxes, editor);
  writeRedactions(bars, editor);
  placeLateValues(lateValues, editor);
  writeTypedValues(annotations.comments, page, editor);
  editor.finish();
}

}  // namespace pincer::marks

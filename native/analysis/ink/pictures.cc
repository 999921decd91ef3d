#include "analysis/ink/unexplained_ink.h"

namespace pincer::ink {
namespace {

using marks::Part;

constexpr float kMinSidePoints = 5;
// Up to this height any ink on paper counts: an amount, a signature, a stamp. Above it, only lines of text do.
constexpr float kMaxSnippetPoints = 100;
// Smaller, and no wider than it is high, it is an icon.
constexpr float kMaxIconPoints = 45;
// Of its area. A picture under more text is a background, or a scan under what OCR read in it.
constexpr float kMaxTextShare = 0.04f;
// Decoding one may take longer than all the rest of the page.
constexpr size_t kMaxExamined = 4;
// Each is compared with every item of the page.
constexpr size_t kMaxPictures = 200;

bool liesUnderText(const Drawn& picture, const Scene& scene) {
  float area = 0;
  for (const Drawn& item : scene.items) area += item.isText() ? item.box.clipped(picture.box).area() : 0;
  return area > kMaxTextShare * picture.box.area();
}

// Some producers cut a large picture into strips.
bool isSlice(const Part& picture, const marks::UprightPage& page) {
  Box whole = picture.box;
  for (const Part& part : page.parts) {
    if (part.kind == Part::Kind::Picture && part.box.touches(whole.grown(0.5f))) whole = whole.joined(part.box);
  }
  return whole.height() > kMaxSnippetPoints;
}

}  // namespace

bool hasUnexplainedPictures(const Evidence& evidence, const PictureTest& examine) {
  size_t seen = 0;
  size_t examined = 0;
  for (const Part& part : evidence.page.parts) {
    if (part.kind != Part::Kind::Picture) continue;
    const Drawn& item = evidence.scene.items[part.item];
    const Box box = evidence.page.upright(item.box.clipped(item.clip));
    if (std::min(box.width(), box.height()) < kMinSidePoints || evidence.isInMargin(box)) continue;
    if (++seen > kMaxPictures || examined == kMaxExamined) break;
    if (evidence.hasCaption && evidence.isInFigure(box)) continue;
    if (evidence.isWritten(box) || liesUnderText(item, evidence.scene)) continue;
    if (!evidence.isInFigure(box) && evidence.isSymbol(box)) return true;
    if (box.width() < kMaxIconPoints && box.width() < 1.5f * box.height()) continue;
    examined++;
    const PictureContent content = examine(part.item);
    if (content == PictureContent::Text) return true;
    if (content == PictureContent::Strokes && box.height() <= kMaxSnippetPoints && !isSlice(part, evidence.page))
      return true;
  }
  return false;
}

}  // namespace pincer::ink

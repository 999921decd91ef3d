#include "pdf/scene.h"

#include <cmath>
#include <optional>

namespace pincer {
namespace {

constexpr int kColourTolerance = 12;
constexpr float kLevelTolerance = 0.5f;
// The start of a path says enough of it.
constexpr int kSegmentsLookedAt = 24;
// Rounded corners take curves, but leave most of a box's outline straight.
constexpr float kLeastSlantedShare = 0.3f;

bool isMostlySlanted(const PageObject& path) {
  float slanted = 0;
  float total = 0;
  forEachSegment(path, kSegmentsLookedAt, [&](const Segment& segment) {
    const Box& step = segment.step;
    if (segment.type == FPDF_SEGMENT_MOVETO) return;
    total += step.width() + step.height();
    if (segment.type == FPDF_SEGMENT_BEZIERTO || std::min(step.width(), step.height()) > kLevelTolerance) {
      slanted += step.width() + step.height();
    }
  });
  return slanted > kLeastSlantedShare * total;
}

std::optional<Drawn> describe(const PageObject& object) {
  Drawn drawn{object, Drawn::Kind::Image, object.bounds(), false, false, {}};
  if (object.type == FPDF_PAGEOBJ_IMAGE) return drawn;
  FPDFPageObj_GetFillColor(object.handle, &drawn.fill.red, &drawn.fill.green, &drawn.fill.blue, &drawn.fill.alpha);
  if (object.type == FPDF_PAGEOBJ_TEXT) {
    const int mode = FPDFTextObj_GetTextRenderMode(object.handle);
    drawn.filled = mode == FPDF_TEXTRENDERMODE_FILL || mode == FPDF_TEXTRENDERMODE_FILL_STROKE;
    const bool isInvisible =
        mode == FPDF_TEXTRENDERMODE_INVISIBLE || (mode == FPDF_TEXTRENDERMODE_FILL && drawn.fill.alpha == 0);
    drawn.kind = isInvisible ? Drawn::Kind::InvisibleText : Drawn::Kind::Text;
  } else if (object.type == FPDF_PAGEOBJ_PATH) {
    int fillMode = 0;
    FPDF_BOOL stroked = 0;
    FPDFPath_GetDrawMode(object.handle, &fillMode, &stroked);
    drawn.filled = fillMode != 0 && drawn.fill.alpha > 0;
    if (!drawn.filled && !stroked) return {};
    const int segmentCount = FPDFPath_CountSegments(object.handle);
    drawn.kind = isMostlySlanted(object)             ? Drawn::Kind::Shape
                 : drawn.filled && segmentCount <= 5 ? Drawn::Kind::Rectangle
                                                     : Drawn::Kind::Rules;
    drawn.stroked = stroked;
  } else {
    drawn.kind = Drawn::Kind::Shading;
  }
  return drawn;
}

}  // namespace

bool Colour::blendsInto(const Colour& other) const {
  const auto near = [](unsigned a, unsigned b) { return std::abs(static_cast<int>(a - b)) <= kColourTolerance; };
  return alpha <= kColourTolerance || (near(red, other.red) && near(green, other.green) && near(blue, other.blue));
}

Scene::Scene(FPDF_PAGE handle) : page(visibleBox(handle)), images(page) {
  items.reserve(FPDFPage_CountObjects(handle));
  isWhole = forEachObject(handle, [&](const PageObject& object) {
    const auto drawn = describe(object);
    if (drawn) items.push_back(*drawn);
    if (object.type == FPDF_PAGEOBJ_IMAGE) images.add(drawn->box);
  });
}

}  // namespace pincer

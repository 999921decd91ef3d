#include "pdf/forms/annotation.h"

#include "pdf/forms/pdfium_forms.h"
#include "pdf/objects/page_objects.h"

namespace pincer {
namespace {

// A border with bevels or round corners has fewer.
constexpr int kMinHandwritingSegments = 24;
// Text that is longer than a dash, and lower than this, cannot be read.
constexpr float kMinWordPoints = 12;
constexpr float kMinLegiblePoints = 1;

bool mayBeUnseen(const PageObject& text) {
  const Box box = text.bounds();
  const bool isMinute = box.area() > 0 && std::max(box.width(), box.height()) > kMinWordPoints &&
                        std::min(box.width(), box.height()) < kMinLegiblePoints;
  return isMinute || FPDFTextObj_GetTextRenderMode(text.handle) == FPDF_TEXTRENDERMODE_INVISIBLE ||
         text.fillColour().blendsInto(Colour{});
}

bool drawsAny(FPDF_ANNOTATION annotation, auto matches) {
  bool found = false;
  for (int index = 0, count = FPDFAnnot_GetObjectCount(annotation); index < count && !found; index++) {
    forEachObject(FPDFAnnot_GetObject(annotation, index), [&](const PageObject& object) { found |= matches(object); });
  }
  return found;
}

}  // namespace

Box Annotation::box() const {
  FS_RECTF rect{};
  FPDFAnnot_GetRect(handle(), &rect);
  return toBox(rect);
}

bool Annotation::drawsText() const {
  const auto isText = [](const PageObject& object) { return object.type == FPDF_PAGEOBJ_TEXT; };
  return drawsAny(handle(), isText) &&
         !drawsAny(handle(), [&](const PageObject& object) { return isText(object) && mayBeUnseen(object); });
}

bool Annotation::drawsPicture() const {
  return drawsAny(handle(), [](const PageObject& object) {
    return object.type == FPDF_PAGEOBJ_IMAGE || FPDFPath_CountSegments(object.handle) >= kMinHandwritingSegments;
  });
}

}  // namespace pincer

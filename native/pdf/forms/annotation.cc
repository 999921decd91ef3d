#include "pdf/forms/annotation.h"

#include "pdf/forms/pdfium_forms.h"
#include "pdf/page_objects.h"

namespace pincer {
namespace {

// A border with bevels or round corners has fewer.
constexpr int kMinHandwritingSegments = 24;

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
  return drawsAny(handle(), [](const PageObject& object) { return object.type == FPDF_PAGEOBJ_TEXT; });
}

bool Annotation::drawsPicture() const {
  return drawsAny(handle(), [](const PageObject& object) {
    return object.type == FPDF_PAGEOBJ_IMAGE || FPDFPath_CountSegments(object.handle) >= kMinHandwritingSegments;
  });
}

}  // namespace pincer

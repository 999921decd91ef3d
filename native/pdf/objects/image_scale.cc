#include "pdf/objects/image_scale.h"

#include <cmath>

#include "pdf/objects/page_objects.h"

namespace pincer {
namespace {

// Of the page's area. A scan may be stored in strips, and a logo says nothing of the page.
constexpr float kMinImageShare = 0.02f;

}  // namespace

float findImageScale(Document& document, int index) {
  const OwnedPage page = document.loadPage(index);
  const float minArea = kMinImageShare * visibleBox(page.get()).area();
  float sharpest = 0;
  forEachObject(page.get(), [&](const PageObject& object) {
    unsigned width = 0, height = 0;
    if (object.type != FPDF_PAGEOBJ_IMAGE || !FPDFImageObj_GetImagePixelSize(object.handle, &width, &height)) return;
    const Matrix toPage = object.toPage();
    const float area = std::abs(toPage.a * toPage.d - toPage.b * toPage.c);
    if (area > minArea) sharpest = std::max(sharpest, std::sqrt(float(width) * height / area));
  });
  return sharpest;
}

}  // namespace pincer

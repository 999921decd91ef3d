#pragma once

#include <functional>

#include "analysis/scene.h"
#include "pdf/pdfium.h"

namespace pincer {

// A text, path, image or shading, with the transform from the form that holds it to the page.
struct PageObject {
  FPDF_PAGEOBJECT handle;
  int type;
  Matrix formToPage;

  Box bounds() const;
  // From the object's own space: a path's points, or an image's unit square.
  Matrix toPage() const;
  // `limit`, narrowed to the bounds of each path that clips the object.
  Box clipBox(Box limit = {-1e9f, -1e9f, 1e9f, 1e9f}) const;
  Colour fillColour() const;
  Colour strokeColour() const;
  // A viewer may have it switched off.
  bool isInOptionalLayer() const;
};

// In drawing order, looking inside form XObjects. False if some are missing: PDFium reads forms within forms only so
// deep, and says nothing of those below.
bool forEachObject(FPDF_PAGE page, const std::function<void(const PageObject&)>& visit);
// The object itself, or what it holds if it is a form XObject.
void forEachObject(FPDF_PAGEOBJECT object, const std::function<void(const PageObject&)>& visit);

// The part of the page that viewers show.
Box visibleBox(FPDF_PAGE page);

inline Box toBox(const FS_RECTF& rect) { return Box::between({rect.left, rect.bottom}, {rect.right, rect.top}); }

}  // namespace pincer

#include "pdf/objects/page_objects.h"

#include <cstring>

extern "C" FPDF_BOOL FPDFPageObj_GetStrokeColor(FPDF_PAGEOBJECT, unsigned* red, unsigned* green, unsigned* blue,
                                                unsigned* alpha);

namespace pincer {
namespace {

// PDFium's own limit, which also bounds the recursion here.
constexpr int kMaxFormDepth = 40;

// Most objects are in no form, and a browser's page has one for each glyph.
bool isIdentity(const Matrix& matrix) {
  static constexpr Matrix kIdentity;
  return std::memcmp(&matrix, &kIdentity, sizeof matrix) == 0;
}

Colour readColour(auto get, FPDF_PAGEOBJECT object) {
  unsigned red = 255, green = 255, blue = 255, alpha = 255;
  get(object, &red, &green, &blue, &alpha);
  return {static_cast<uint8_t>(red), static_cast<uint8_t>(green), static_cast<uint8_t>(blue),
          static_cast<uint8_t>(alpha)};
}

bool walk(FPDF_PAGEOBJECT handle, const Matrix& formToPage, int depth,
          const std::function<void(const PageObject&)>& visit) {
  const PageObject object{handle, FPDFPageObj_GetType(handle), formToPage};
  if (object.type != FPDF_PAGEOBJ_FORM) {
    visit(object);
    return true;
  }
  const Matrix inner = object.toPage();
  bool isWhole = depth <= kMaxFormDepth;
  for (int index = 0, count = FPDFFormObj_CountObjects(handle); index < count; index++) {
    isWhole &= walk(FPDFFormObj_GetObject(handle, index), inner, depth + 1, visit);
  }
  return isWhole;
}

}  // namespace

Box PageObject::bounds() const {
  Box box;
  FPDFPageObj_GetBounds(handle, &box.left, &box.bottom, &box.right, &box.top);
  return isIdentity(formToPage) ? box : formToPage.apply(box);
}

Matrix PageObject::toPage() const {
  FS_MATRIX own{1, 0, 0, 1, 0, 0};
  FPDFPageObj_GetMatrix(handle, &own);
  const Matrix matrix{own.a, own.b, own.c, own.d, own.e, own.f};
  return isIdentity(formToPage) ? matrix : matrix.then(formToPage);
}

Box PageObject::clipBox(Box limit) const {
  const FPDF_CLIPPATH clip = FPDFPageObj_GetClipPath(handle);
  for (int path = 0, pathCount = FPDFClipPath_CountPaths(clip); path < pathCount; path++) {
    Box bounds;
    for (int index = 0, count = FPDFClipPath_CountPathSegments(clip, path); index < count; index++) {
      Point point;
      FPDFPathSegment_GetPoint(FPDFClipPath_GetPathSegment(clip, path, index), &point.x, &point.y);
      bounds = index == 0 ? Box::between(point, point) : bounds.joined(Box::between(point, point));
    }
    limit = limit.clipped(formToPage.apply(bounds));
  }
  return limit;
}

Colour PageObject::fillColour() const { return readColour(FPDFPageObj_GetFillColor, handle); }

Colour PageObject::strokeColour() const { return readColour(FPDFPageObj_GetStrokeColor, handle); }

bool PageObject::isInOptionalLayer() const {
  for (int index = 0, count = FPDFPageObj_CountMarks(handle); index < count; index++) {
    char16_t name[3] = {};
    unsigned long size = 0;
    FPDFPageObjMark_GetName(FPDFPageObj_GetMark(handle, index), name, sizeof name, &size);
    if (name[0] == 'O' && name[1] == 'C') return true;
  }
  return false;
}

bool forEachObject(FPDF_PAGE page, const std::function<void(const PageObject&)>& visit) {
  bool isWhole = true;
  for (int index = 0, count = FPDFPage_CountObjects(page); index < count; index++) {
    isWhole &= walk(FPDFPage_GetObject(page, index), Matrix{}, 1, visit);
  }
  return isWhole;
}

void forEachObject(FPDF_PAGEOBJECT object, const std::function<void(const PageObject&)>& visit) {
  walk(object, Matrix{}, 1, visit);
}

Box visibleBox(FPDF_PAGE page) {
  FS_RECTF rect{};
  FPDF_GetPageBoundingBox(page, &rect);
  return toBox(rect);
}

}  // namespace pincer

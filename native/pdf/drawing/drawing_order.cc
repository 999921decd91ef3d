#include "pdf/drawing/drawing_order.h"

namespace pincer {
namespace {

// PDFium takes some 40 microseconds to start drawing, and then steps over every inactive object.
constexpr float kBreakPixels = 8'000;
constexpr float kBreakPixelsAnObject = 1;

}  // namespace

DrawingOrder::DrawingOrder(FPDF_PAGE page) : page_(page) {
  for (int index = 0, count = FPDFPage_CountObjects(page); index < count; index++)
    add(FPDFPage_GetObject(page, index), -1);
  end_ = size();
}

// PDFium's own limit on forms within forms bounds the recursion.
void DrawingOrder::add(FPDF_PAGEOBJECT handle, int form) {
  const int self = size();
  items_.push_back({handle, FPDFPageObj_GetType(handle), form});
  if (items_.back().type != FPDF_PAGEOBJ_FORM) return;
  for (int index = 0, count = FPDFFormObj_CountObjects(handle); index < count; index++)
    add(FPDFFormObj_GetObject(handle, index), self);
}

Matrix DrawingOrder::toPixels(int index, const Matrix& display) const {
  const int form = items_[index].form;
  return form < 0 ? display : items_[form].object().toPage().then(toPixels(form, display));
}

float DrawingOrder::breakPixels() const { return kBreakPixels + kBreakPixelsAnObject * size(); }

void DrawingOrder::select(int begin, int end) {
  if (begin == begin_ && end == end_) return;
  setSelectionActive(false);
  begin_ = begin;
  end_ = end;
  setSelectionActive(true);
}

void DrawingOrder::setSelectionActive(bool isActive) {
  if (begin_ == end_) return;
  for (int index = begin_; index < end_; index++) FPDFPageObj_SetIsActive(items_[index].handle, isActive);
  for (int form = items_[begin_].form; form >= 0; form = items_[form].form)
    FPDFPageObj_SetIsActive(items_[form].handle, isActive);
}

bool isRectangle(FPDF_CLIPPATH clip, int path) {
  const int count = FPDFClipPath_CountPathSegments(clip, path);
  Point corners[5];
  if (count != 5) return false;
  for (int index = 0; index < count; index++) {
    const FPDF_PATHSEGMENT segment = FPDFClipPath_GetPathSegment(clip, path, index);
    FPDFPathSegment_GetPoint(segment, &corners[index].x, &corners[index].y);
    if (index > 0 && FPDFPathSegment_GetType(segment) != FPDF_SEGMENT_LINETO) return false;
  }
  const auto [a, b, c, d, e] = corners;
  const bool startsLevel = a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
  const bool startsUpright = a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y;
  return (startsLevel || startsUpright) && e.x == a.x && e.y == a.y;
}

bool hasOnlyRectangularClips(FPDF_PAGEOBJECT object) {
  const FPDF_CLIPPATH clip = FPDFPageObj_GetClipPath(object);
  for (int path = 0, count = FPDFClipPath_CountPaths(clip); path < count; path++) {
    if (!isRectangle(clip, path)) return false;
  }
  return true;
}

}  // namespace pincer

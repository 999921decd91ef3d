#include "pdf/drawing/canvas.h"

#include <cmath>

#include "pdf/handles.h"
#include "pdf/objects/page_objects.h"
#include "protocol/messages.h"

namespace pincer {
namespace {

// On macOS, PDFium would otherwise hand text to the system, which draws it in its own way and outside our sandbox's
// rules.
constexpr int kFlags = FPDF_REVERSE_BYTE_ORDER | FPDF_NO_NATIVETEXT;

OwnedBitmap toBitmap(const Canvas& canvas) {
  const uint32_t width = canvas.viewport.width();
  const int format = canvas.channels == 3 ? FPDFBitmap_BGR : FPDFBitmap_BGRA;
  OwnedBitmap bitmap(
      FPDFBitmap_CreateEx(width, canvas.viewport.height(), format, canvas.pixels, width * canvas.channels));
  if (!bitmap) throw Failure(Status::PageFailed, "the image is too large to draw");
  return bitmap;
}

// To the page as it is shown, with y upward.
Matrix uprightMatrix(FPDF_PAGE page) {
  const Box box = visibleBox(page);
  const Matrix byRotation[] = {{1, 0, 0, 1, -box.left, -box.bottom},
                               {0, -1, 1, 0, -box.bottom, box.right},
                               {-1, 0, 0, -1, box.right, box.top},
                               {0, 1, -1, 0, box.top, -box.left}};
  return byRotation[FPDFPage_GetRotation(page) & 3];
}

// From there to pixels, with the turned page's first pixel at `corner`.
Matrix turnedMatrix(FPDF_PAGE page, const Viewport& viewport, uint32_t quarterTurns, Point corner) {
  const float width = viewport.pageWidth;
  const float height = viewport.pageHeight;
  const float pageWidth = FPDF_GetPageWidthF(page);
  const float pageHeight = FPDF_GetPageHeightF(page);
  const auto [x, y] = corner;
  const Matrix byTurns[] = {{width / pageWidth, 0, 0, -height / pageHeight, x, y + height},
                            {0, height / pageWidth, width / pageHeight, 0, x, y},
                            {-width / pageWidth, 0, 0, height / pageHeight, x + width, y},
                            {0, -height / pageWidth, -width / pageHeight, 0, x + width, y + height}};
  return byTurns[quarterTurns & 3];
}

}  // namespace

Matrix displayMatrix(FPDF_PAGE page, const Viewport& viewport, uint32_t quarterTurns) {
  return uprightMatrix(page).then(turnedMatrix(page, viewport, quarterTurns, {}));
}

Box toBox(const PixelBox& pixels) {
  return {float(pixels.left), float(pixels.top), float(pixels.right), float(pixels.bottom)};
}

Box outerPixels(const Box& box) {
  return {std::floor(box.left), std::floor(box.bottom), std::ceil(box.right), std::ceil(box.top)};
}

void drawPage(FPDF_PAGE page, const Canvas& canvas, bool withAnnotations, FPDF_FORMHANDLE form) {
  const auto& [viewport, quarterTurns, channels, pixels] = canvas;
  const OwnedBitmap bitmap = toBitmap(canvas);
  const int left = -static_cast<int>(viewport.part.left);
  const int top = -static_cast<int>(viewport.part.top);
  FPDF_RenderPageBitmap(bitmap.get(), page, left, top, viewport.pageWidth, viewport.pageHeight, quarterTurns,
                        kFlags | (withAnnotations ? FPDF_ANNOT : 0));
  if (!form) return;
  FPDF_FFLDraw(form, bitmap.get(), page, left, top, viewport.pageWidth, viewport.pageHeight, quarterTurns, kFlags);
}

// PDFium applies the matrix after one of its own, which flips the page. Their product must be drawPage's to the last
// bit, since a browser's lines lie on the very edges of pixels, and would otherwise move or thicken.
void drawWindow(FPDF_PAGE page, const Canvas& canvas, const Box& window) {
  const Point corner{-float(canvas.viewport.part.left), -float(canvas.viewport.part.top)};
  const Matrix turned = turnedMatrix(page, canvas.viewport, canvas.quarterTurns, corner);
  const Matrix wanted = uprightMatrix(page).then(turned);
  const Matrix flipped = uprightMatrix(page).then({1, 0, 0, -1, 0, FPDF_GetPageHeightF(page)});
  const Matrix unmoved = flipped.then({turned.a, turned.b, -turned.c, -turned.d, 0, 0});
  const FS_MATRIX matrix{turned.a, turned.b, -turned.c, -turned.d, wanted.e - unmoved.e, wanted.f - unmoved.f};
  const FS_RECTF clip{window.left + corner.x, window.bottom + corner.y, window.right + corner.x, window.top + corner.y};
  FPDF_RenderPageBitmapWithMatrix(toBitmap(canvas).get(), page, &matrix, &clip, kFlags);
}

}  // namespace pincer

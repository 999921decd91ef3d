#include "pdf/canvas.h"

#include "pdf/handles.h"
#include "protocol/messages.h"

namespace pincer {

void drawPage(FPDF_PAGE page, const Canvas& canvas, bool withAnnotations, FPDF_FORMHANDLE form) {
  const auto& [viewport, quarterTurns, channels, pixels] = canvas;
  const int format = channels == 3 ? FPDFBitmap_BGR : FPDFBitmap_BGRA;
  const OwnedBitmap bitmap(
      FPDFBitmap_CreateEx(viewport.width(), viewport.height(), format, pixels, viewport.width() * channels));
  if (!bitmap) throw Failure(Status::PageFailed, "the image is too large to draw");
  const int left = -static_cast<int>(viewport.part.left);
  const int top = -static_cast<int>(viewport.part.top);
  FPDF_RenderPageBitmap(bitmap.get(), page, left, top, viewport.pageWidth, viewport.pageHeight, quarterTurns,
                        FPDF_REVERSE_BYTE_ORDER | (withAnnotations ? FPDF_ANNOT : 0));
  if (!form) return;
  FPDF_FFLDraw(form, bitmap.get(), page, left, top, viewport.pageWidth, viewport.pageHeight, quarterTurns,
               FPDF_REVERSE_BYTE_ORDER);
}

}  // namespace pincer

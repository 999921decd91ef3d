#include "pdf/drawing/placement.h"

#include <cmath>

#include "pdf/drawing/canvas.h"

namespace pincer {
namespace {

constexpr float kMaxSidePixels = 1 << 20;
// Within a group PDFium counts from another corner, so an edge this near to a pixel's may round either way.
constexpr float kDoubtfulPixels = 0.002f;

bool isTransposed(const Matrix& matrix) { return matrix.a == 0 && matrix.d == 0; }
bool isSquare(const Matrix& matrix) { return isTransposed(matrix) || (matrix.b == 0 && matrix.c == 0); }

bool roundsInDoubt(const Box& box) {
  return outerPixels(box.grown(kDoubtfulPixels)).area() != outerPixels(box.grown(-kDoubtfulPixels)).area();
}

}  // namespace

std::optional<Placement> placeImage(const DrawingOrder& order, int index, const Matrix& display, const PixelBox& view) {
  const Matrix matrix = order[index].object().toPage().then(order.toPixels(index, display));
  const Box exact = matrix.apply(Box{0, 0, 1, 1});
  const Box whole = outerPixels(exact);
  if (!isSquare(matrix) || !(whole.width() <= kMaxSidePixels && whole.height() <= kMaxSidePixels)) return {};
  Box shown = whole.clipped(toBox(view));
  float groupPixels = 0;
  for (int at = index; at >= 0; at = order[at].form) {
    const PageObject object = order[at].object();
    const Matrix toPixels = order.toPixels(at, display);
    const Box clip = object.clipBox();
    if (!isSquare(toPixels) || !(clip.area() > 0)) return {};
    shown = shown.clipped(outerPixels(toPixels.apply(clip)));
    if (at != index && FPDFPageObj_HasTransparency(object.handle))
      groupPixels += toPixels.apply(object.bounds()).clipped(toBox(view)).area();
  }
  if (!(shown.area() > 0) || (groupPixels > 0 && roundsInDoubt(exact))) return {};

  // An image's first row is at the top of its unit square.
  const bool transposed = isTransposed(matrix);
  const bool mirroredX = transposed ? matrix.c > 0 : matrix.a < 0;
  const bool mirroredY = transposed ? matrix.b < 0 : matrix.d > 0;
  const auto pixel = [](float position) { return static_cast<uint32_t>(position); };
  const uint32_t x = pixel(mirroredX ? whole.right - shown.right : shown.left - whole.left);
  const uint32_t y = pixel(mirroredY ? whole.top - shown.top : shown.bottom - whole.bottom);
  const uint32_t width = pixel(shown.width());
  const uint32_t height = pixel(shown.height());
  const uint32_t left = pixel(shown.left) - view.left;
  const uint32_t top = pixel(shown.bottom) - view.top;
  return Placement{pixel(transposed ? whole.height() : whole.width()),
                   pixel(transposed ? whole.width() : whole.height()),
                   transposed ? PixelBox{y, x, y + height, x + width} : PixelBox{x, y, x + width, y + height},
                   {left, top, left + width, top + height},
                   transposed,
                   mirroredX,
                   mirroredY,
                   groupPixels};
}

}  // namespace pincer

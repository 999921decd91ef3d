#include "pdf/drawing/windows.h"

#include <optional>

#include "pdf/drawing/canvas.h"

namespace pincer {
namespace {

// PDFium widens a thin rectangle to a whole pixel, and moves it onto the grid.
constexpr float kMarginPixels = 3;

// The same for objects that share a clip, which PDFium then works out once for them all. Null if there is none.
FPDF_PATHSEGMENT clipIdentity(FPDF_PAGEOBJECT object) {
  const FPDF_CLIPPATH clip = FPDFPageObj_GetClipPath(object);
  return FPDFClipPath_GetPathSegment(clip, FPDFClipPath_CountPaths(clip) - 1, 0);
}

// The bounds of text and of strokes are only estimates.
bool staysInBounds(const DrawingOrder::Item& item) {
  int fillMode = 0;
  FPDF_BOOL isStroked = true;
  return FPDFPath_GetDrawMode(item.handle, &fillMode, &isStroked) && !isStroked;
}

int countMasks(FPDF_PAGEOBJECT object) {
  const FPDF_CLIPPATH clip = FPDFPageObj_GetClipPath(object);
  int masks = 0;
  for (int path = 0, count = FPDFClipPath_CountPaths(clip); path < count; path++) masks += !isRectangle(clip, path);
  return masks;
}

// A form's own objects come between it and the next object that has its clip.
bool followsSameClip(const DrawingOrder& order, int index) {
  int before = index - 1;
  while (before > order[index].form && order[before].form != order[index].form) before = order[before].form;
  return before > order[index].form && clipIdentity(order[before].handle) == clipIdentity(order[index].handle);
}

// The items share a clip. It would be made again for whatever else has it, so nothing else may.
std::optional<Window> windowFor(const DrawingOrder& order, int begin, int end, const Matrix& display, const Box& view) {
  const int masks = staysInBounds(order[begin]) ? countMasks(order[begin].handle) : 0;
  if (masks == 0 || followsSameClip(order, begin)) return {};
  // A group must be drawn whole, and a form's own masks would be made again after every break.
  for (int form = order[begin].form; form >= 0; form = order[form].form) {
    if (FPDFPageObj_HasTransparency(order[form].handle) || !hasOnlyRectangularClips(order[form].handle)) return {};
  }
  Box bounds = order[begin].object().bounds();
  for (int index = begin; index < end; index++) {
    if (!staysInBounds(order[index])) return {};
    bounds = bounds.joined(order[index].object().bounds());
  }
  const Matrix toPixels = order.toPixels(begin, display);
  const Box pixels = outerPixels(toPixels.apply(bounds).grown(kMarginPixels)).clipped(view);
  const Box masked = toPixels.apply(order[begin].object().clipBox()).clipped(view);
  const bool savesTime = masks * (masked.area() - pixels.area()) > 2 * order.breakPixels();
  return savesTime && pixels.area() > 0 ? std::optional(Window{begin, end, pixels}) : std::nullopt;
}

}  // namespace

std::vector<Window> findWindows(const DrawingOrder& order, const Matrix& display, const Box& view) {
  std::vector<Window> windows;
  for (int begin = 0, end; begin < order.size(); begin = end) {
    const FPDF_PATHSEGMENT clip = clipIdentity(order[begin].handle);
    for (end = begin + 1; end < order.size() && clipIdentity(order[end].handle) == clip;) end++;
    if (const auto window = clip ? windowFor(order, begin, end, display, view) : std::nullopt)
      windows.push_back(*window);
  }
  return windows;
}

}  // namespace pincer

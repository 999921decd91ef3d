// PDFium makes a mask as large as a clip, however little is drawn through it. Browsers clip each underline by the whole
// page less a hole for each descender, so that a page of links costs hundreds of page-sized masks. Such objects are
// drawn by themselves, through a window that is just large enough for them and that the masks are cut down to.
#pragma once

#include <vector>

#include "pdf/drawing/drawing_order.h"

namespace pincer {

struct Window {
  // The items that it is for.
  int begin;
  int end;
  Box pixels;  // Of the turned page.
};

// In drawing order, and only where they save time. `view` is in pixels of the turned page.
std::vector<Window> findWindows(const DrawingOrder& order, const Matrix& display, const Box& view);

}  // namespace pincer

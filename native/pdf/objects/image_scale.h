#pragma once

#include "pdf/document.h"

namespace pincer {

// Pixels a point of the sharpest image that covers a good part of the page, or 0 if there is none.
float findImageScale(Document& document, int index);

}  // namespace pincer

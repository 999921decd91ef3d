#pragma once

#include <optional>

#include "image/pixels.h"

namespace pincer {

// The smallest box around every pixel that is not white. None if all are.
std::optional<PixelBox> findInk(const PixelView& pixels);

}  // namespace pincer

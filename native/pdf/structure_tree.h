#pragma once

#include <unordered_map>

#include "pdf/pdfium.h"

namespace pincer {

// By marked-content identifier.
using HeadingLevels = std::unordered_map<int, uint8_t>;

// The content of a page that is tagged H1 to H6.
HeadingLevels readHeadingLevels(FPDF_PAGE page);

}  // namespace pincer

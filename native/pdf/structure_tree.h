#pragma once

#include <unordered_map>

#include "layout/page.h"
#include "pdf/pdfium.h"

namespace pincer {

struct Tag {
  uint8_t headingLevel = 0;
  layout::CellTag place;
};

// By marked-content identifier.
using Tags = std::unordered_map<int, Tag>;

// The content of a page that is tagged H1 to H6, or as a table's cell.
Tags readTags(FPDF_PAGE page);

}  // namespace pincer

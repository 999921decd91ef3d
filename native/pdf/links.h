#pragma once

#include "layout/page.h"
#include "pdf/pdfium.h"

namespace pincer {

// Those that lead out of the document. One that covers the page belongs to none of its words.
std::vector<layout::Link> readLinks(FPDF_DOCUMENT document, FPDF_PAGE page, const Box& bounds);

}  // namespace pincer

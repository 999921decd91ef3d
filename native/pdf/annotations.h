#pragma once

#include "analysis/annotations.h"
#include "pdf/document.h"

namespace pincer {

// Without their captions and quotes.
Annotations readAnnotations(Document& document, FPDF_PAGE page, int pageIndex);

}  // namespace pincer

// A password field's value is also kept in its appearance, and in an XFA form's data.
#pragma once

#include <string>

#include "pdf/document.h"

namespace pincer {

// Empties the appearances of the page's password fields. Call it before the page is drawn.
void blankPasswordFields(Document& document, FPDF_PAGE page);

// Document::xfaData, with its passwords masked.
std::string readMaskedXfaData(Document& document, FPDF_PAGE firstPage);

}  // namespace pincer

#pragma once

#include <span>

#include "pdf/objects/page_objects.h"

namespace pincer {

// Where a page says what to read in place of some glyphs, PDFium drops every character beyond U+FFFF: emoji, the rarer
// Han characters of names, and mathematical letters and digits. Called before the page's text is loaded, this keeps
// them.
void keepSupplementaryCharacters(FPDF_DOCUMENT document, std::span<const PageObject> objects);

}  // namespace pincer

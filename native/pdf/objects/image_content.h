#pragma once

#include "analysis/ink/picture_content.h"
#include "pdf/pdfium.h"

namespace pincer {

// Decodes the image, unless its size and its compression show it to be a photograph.
ink::PictureContent examineImage(FPDF_DOCUMENT document, FPDF_PAGE page, FPDF_PAGEOBJECT image);

}  // namespace pincer

// PDFium's global state: starting it, and choosing the fonts that stand in for those a document does not embed.
#pragma once

#include <string>
#include <vector>

#include "pdf/pdfium.h"

namespace pincer {

// A substitute font decides which characters survive extraction, so only drawing may use the host's.
enum class Purpose { Reading, Drawing };

// `fontDirs` must outlive the process's use of PDFium.
void initializePdfium(const std::vector<std::string>& fontDirs);

// Holds for the fonts that PDFium loads from now on.
void chooseFontsFor(Purpose purpose);

// Whether the font is the stand-in, which has a box for every CJK character.
bool isStandInFont(FPDF_FONT font);
bool hasUsedStandInFont();

}  // namespace pincer

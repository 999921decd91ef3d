#pragma once

#include "pdf/scene.h"
#include "pdf/text_page.h"

namespace pincer {

// Invisible text over a scan is what OCR read there, and so stands for something a reader sees.
bool isOcrLayer(const Scene& scene, const Drawn& text);

// The text objects that a reader of the page cannot see.
ObjectSet findHiddenText(FPDF_PAGE page, const Scene& scene);

}  // namespace pincer

#pragma once

#include <span>
#include <vector>

#include "pdf/objects/scene_reader.h"

namespace pincer {

// An InkTest: draws the candidates' part of the page with and without them.
std::vector<size_t> findInklessText(FPDF_PAGE page, const Scene& scene, std::span<const PageObject> objects,
                                    std::span<const size_t> candidates);

}  // namespace pincer

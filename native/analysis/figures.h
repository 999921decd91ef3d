// Finds the pictures, charts and diagrams on a page, from the places of what it draws. No glyph's place is needed.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/page_data.h"

namespace pincer {

// Each figure with its labels and caption, in the page's own coordinates. `text` is the page's plain text.
std::vector<Box> findFigures(const PageData& page, std::u16string_view text);

}  // namespace pincer

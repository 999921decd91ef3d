#pragma once

#include <optional>
#include <string>

#include "analysis/ink/unexplained_ink.h"
#include "analysis/page_data.h"
#include "analysis/page_measures.h"
#include "layout/word_boxes.h"
#include "protocol/messages.h"

namespace pincer {

// Its boxes are on the page as it is shown, from its bottom left corner.
struct AnalysedPage {
  MarkedText text;
  Annotations annotations;
  std::optional<PageMeasures> measures;
  std::vector<Box> figures;
  std::optional<std::vector<layout::Block>> layout;
  std::optional<std::vector<layout::WordBox>> wordBoxes;
};

// Whether analysePage needs the page's glyphs. If not, its source may give `bareText` instead.
bool needsGlyphs(const PageData& page, ReadOptions options);

// The one path from a page of any source to what a call gets of it.
AnalysedPage analysePage(PageData page, ReadOptions options, const ink::PictureTest& examine = {});

}  // namespace pincer

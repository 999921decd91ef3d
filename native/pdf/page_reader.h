#pragma once

#include <optional>
#include <string>

#include "pdf/annotations.h"
#include "pdf/document.h"
#include "pdf/page_layout.h"
#include "pdf/page_measures.h"
#include "protocol/messages.h"

namespace pincer {

struct PageContent {
  PageSize size;
  int quarterTurns;
  bool nestedTooDeep;
  std::u16string text;
  Annotations annotations;
  std::optional<PageMeasures> measures;
  std::optional<std::vector<layout::Block>> layout;
};

// The one path by which any call gets a page's text.
PageContent readPage(Document& document, int index, ReadOptions options);

}  // namespace pincer

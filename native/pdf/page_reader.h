#pragma once

#include <functional>

#include "analysis/analysed_page.h"
#include "pdf/document.h"

namespace pincer {

// A page's content, with what only the file can say of it.
struct PageContent : AnalysedPage {
  PageSize size;
  int quarterTurns;
  bool nestedTooDeep;
  std::string xfaData = {};  // On the first page.
};

// The one path by which any call gets a page's text from PDFium. OCR adds its words through `amend`.
PageContent readPage(Document& document, int index, ReadOptions options,
                     const std::function<void(PageData&)>& amend = {});

}  // namespace pincer

#include "pdf/page_reader.h"

#include "pdf/text_page.h"

namespace pincer {

PageContent readPage(Document& document, int index, ReadOptions options) {
  const OwnedPage page = document.loadPage(index);
  const TextPage textPage(page.get());
  PageContent content;
  content.size = {FPDF_GetPageWidthF(page.get()), FPDF_GetPageHeightF(page.get())};
  content.quarterTurns = FPDFPage_GetRotation(page.get());
  content.text = options.layout ? toText(textPage.glyphs({})) : textPage.text();
  return content;
}

}  // namespace pincer

#include "pdf/page_reader.h"

#include "pdf/hidden_text.h"
#include "pdf/text_page.h"
#include "text/overprint.h"
#include "text/right_to_left.h"

namespace pincer {

PageContent readPage(Document& document, int index, ReadOptions options) {
  const OwnedPage page = document.loadPage(index);
  const TextPage textPage(page.get());
  PageContent content;
  content.size = {FPDF_GetPageWidthF(page.get()), FPDF_GetPageHeightF(page.get())};
  content.quarterTurns = FPDFPage_GetRotation(page.get());

  std::optional<Scene> scene;
  if (options.inspect || options.layout) scene.emplace(page.get());
  content.nestedTooDeep = !(scene ? scene->isWhole : forEachObject(page.get(), [](const PageObject&) {}));
  const ObjectSet hidden = options.inspect ? findHiddenText(page.get(), *scene) : ObjectSet{};
  const auto overprints = findOverprints(textPage.text(), [&](size_t position) { return textPage.boxAt(position); });
  const bool isBidirectional = hasRightToLeft(textPage.text());

  // Most pages have nothing to correct, and never pay for their glyphs' positions.
  std::optional<Glyphs> corrected;
  const auto glyphs = [&]() -> const Glyphs& {
    if (corrected) return *corrected;
    corrected = textPage.glyphs(hidden);
    if (!overprints.empty()) removeOverprints(*corrected, overprints);
    if (isBidirectional) orderRightToLeft(*corrected);
    return *corrected;
  };

  content.text = !overprints.empty() || isBidirectional || !hidden.empty() ? toText(glyphs()) : textPage.text();
  content.annotations = readAnnotations(document, page.get(), glyphs);
  if (options.inspect) {
    content.measures = measurePage(*scene, content.annotations.drawings, glyphs);
    content.measures->unmappedChars = textPage.countUnmapped();
  }
  if (options.layout) content.layout = readLayout(document.handle(), page.get(), *scene, glyphs());
  return content;
}

}  // namespace pincer

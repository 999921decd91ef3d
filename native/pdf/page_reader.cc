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
  content.nestedTooDeep = isNestedTooDeep(page.get());

  std::optional<Scene> scene;
  if (options.inspect) scene.emplace(page.get());
  const ObjectSet hidden = scene ? findHiddenText(page.get(), *scene) : ObjectSet{};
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
  if (scene) {
    content.survey = surveyPage(*scene, content.annotations.drawings, glyphs);
    content.survey->unmappedChars = textPage.countUnmapped();
  }
  if (options.layout) {
    if (!scene) scene.emplace(page.get());
    content.layout = readLayout(document, index, page.get(), *scene, glyphs());
  }
  return content;
}

}  // namespace pincer

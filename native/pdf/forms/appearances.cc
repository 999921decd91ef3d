#include "pdf/forms/appearances.h"

#include "analysis/nearby_text.h"
#include "pdf/forms/pdfium_forms.h"
#include "pdf/text/text_page.h"

namespace pincer {
namespace {

// Flattening is quadratic in their number.
constexpr size_t kMaxAppearances = 1000;
constexpr size_t kMaxShownUnits = 50'000;

// PDFium reads text only from a page's content. So the chosen annotations become the content of a copy of the page.
std::optional<Glyphs> readFlattened(const Document& document, int pageIndex, const std::map<int, Box>& chosen) {
  const OwnedDocument copy(FPDF_CreateNewDocument());
  if (!copy || !FPDF_ImportPagesByIndex(copy.get(), document.handle(), &pageIndex, 1, 0)) return {};
  OwnedPage page(FPDF_LoadPage(copy.get(), 0));
  for (int index = 0, count = FPDFPage_GetAnnotCount(page.get()); index < count; index++) {
    FPDFAnnot_SetFlags(Annotation(page.get(), index).handle(), chosen.contains(index) ? 0 : FPDF_ANNOT_FLAG_HIDDEN);
  }
  const int printedCount = FPDFPage_CountObjects(page.get());
  if (FPDFPage_Flatten(page.get(), FLAT_NORMALDISPLAY) != FLATTEN_SUCCESS) return {};
  page.reset();
  page.reset(FPDF_LoadPage(copy.get(), 0));
  if (FPDFPage_CountObjects(page.get()) <= printedCount) return {};
  for (int index = 0; index < printedCount; index++) {
    FPDFPageObj_SetIsActive(FPDFPage_GetObject(page.get(), index), false);
  }
  return TextPage(page.get()).correctedGlyphs({});
}

bool isLegible(std::u16string_view text) {
  return std::ranges::none_of(text, [](char16_t code) { return code < ' ' || code == kUnknownCharacter; });
}

}  // namespace

Appearances::Appearances(const Document& document, FPDF_PAGE page, int pageIndex,
                         const std::function<bool(const Annotation&)>& isWanted) {
  std::map<int, Box> chosen;
  for (int index = 0, count = FPDFPage_GetAnnotCount(page); index < count; index++) {
    const Annotation annotation(page, index);
    if (!isWanted(annotation)) continue;
    texts_[index] = std::nullopt;
    if (chosen.size() < kMaxAppearances) chosen[index] = annotation.box();
  }
  const std::optional<Glyphs> glyphs = chosen.empty() ? std::nullopt : readFlattened(document, pageIndex, chosen);
  if (!glyphs) return;
  const NearbyText shown(*glyphs);
  for (const auto& [index, box] : chosen) {
    std::u16string text = shown.within({&box, 1}, kMaxShownUnits);
    if (isLegible(text)) texts_[index] = std::move(text);
  }
}

std::optional<std::u16string> Appearances::textOf(int index) const {
  const auto found = texts_.find(index);
  return found == texts_.end() ? std::nullopt : found->second;
}

}  // namespace pincer

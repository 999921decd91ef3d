#include "pdf/page_reader.h"

#include "analysis/hidden_text.h"
#include "pdf/annotations.h"
#include "pdf/forms/masking.h"
#include "pdf/links.h"
#include "pdf/objects/image_content.h"
#include "pdf/objects/scene_reader.h"
#include "pdf/text/actual_text.h"
#include "pdf/text/faces.h"
#include "pdf/text/inkless_text.h"
#include "pdf/text/text_page.h"

namespace pincer {
namespace {

ObjectSet findHiddenObjects(FPDF_PAGE page, Scene& scene, const SceneObjects& objects) {
  markHiddenText(scene, [&](auto candidates) { return findInklessText(page, scene, objects.list, candidates); });
  ObjectSet hidden;
  for (size_t index = 0; index < scene.items.size(); index++) {
    if (scene.items[index].hidden) hidden.insert(objects.list[index].handle);
  }
  return hidden;
}

std::vector<bool> findInvisibleStyles(const PageData& data, const SceneObjects& objects) {
  ObjectSet invisible;
  for (size_t index = 0; index < objects.list.size(); index++) {
    if (data.scene.items[index].kind == Drawn::Kind::InvisibleText) invisible.insert(objects.list[index].handle);
  }
  std::vector<bool> styles;
  if (invisible.empty()) return styles;
  for (const Style& style : data.glyphs.styles) {
    styles.push_back(invisible.contains(static_cast<FPDF_PAGEOBJECT>(style.object)));
  }
  return styles;
}

PageData readPageData(Document& document, FPDF_PAGE page, int index, const TextPage& textPage, ReadOptions options,
                      Scene scene, const SceneObjects& objects) {
  PageData data(std::move(scene));
  data.quarterTurns = FPDFPage_GetRotation(page);
  data.annotations = readAnnotations(document, page, index);
  data.marks.emplace(data.scene, data.annotations);
  if (options.inspect || options.layout || data.marks->hasDrawnCandidates()) addDetails(data.scene, objects);
  const ObjectSet hidden = options.inspect ? findHiddenObjects(page, data.scene, objects) : ObjectSet{};
  // Most pages have nothing to correct, and never pay for their glyphs' positions.
  if (!hidden.empty() || textPage.isInDoubt() || needsGlyphs(data, options)) {
    data.glyphs = textPage.correctedGlyphs(hidden);
  } else {
    data.bareText = textPage.text();
  }
  if (options.inspect) {
    data.invisibleStyles = findInvisibleStyles(data, objects);
    data.unmappedChars = textPage.countUnmapped();
  }
  if (options.layout && !data.glyphs.list.empty()) {
    data.faces = readFaces(page, data.glyphs);
    data.links = readLinks(document.handle(), page, data.scene.page);
  }
  return data;
}

}  // namespace

PageContent readPage(Document& document, int index, ReadOptions options, const std::function<void(PageData&)>& amend) {
  const OwnedPage page = document.loadPage(index);
  SceneObjects objects;
  Scene scene = readScene(page.get(), objects);
  keepSupplementaryCharacters(document.handle(), objects.list);
  const TextPage textPage(page.get());
  // A short page is inspected only to tell whether it is a scan, which takes no decoding of its images.
  ink::PictureTest examine;
  if (options.inspect) {
    examine = [&](size_t item) { return examineImage(document.handle(), page.get(), objects.list[item].handle); };
  }
  options.inspect |= textPage.text().size() < options.inspectBelowChars;
  PageData data = readPageData(document, page.get(), index, textPage, options, std::move(scene), objects);
  if (amend) amend(data);
  AnalysedPage content = analysePage(std::move(data), options, examine);
  const PageSize size{FPDF_GetPageWidthF(page.get()), FPDF_GetPageHeightF(page.get())};
  return {std::move(content), size, FPDFPage_GetRotation(page.get()), !objects.isWhole,
          index == 0 ? readMaskedXfaData(document, page.get()) : ""};
}

}  // namespace pincer

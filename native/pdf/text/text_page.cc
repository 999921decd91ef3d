#include "pdf/text/text_page.h"

#include "pdf/text/glyph_reader.h"
#include "pdf/text/syllables.h"
#include "text/accents.h"
#include "text/line_breaks.h"
#include "text/line_order.h"
#include "text/right_to_left.h"
#include "text/word_spacing.h"

namespace pincer {
namespace {

// PDFium skips an object that is narrower than this.
constexpr float kMinObjectPoints = 0.01f;

void noteSkippedSpaces(Glyphs& glyphs, std::span<const PageObject> objects) {
  ObjectSet followers;
  for (size_t index = 1; index < objects.size(); index++) {
    const Box box = objects[index - 1].bounds();
    if (std::max(box.width(), box.height()) < kMinObjectPoints) followers.insert(objects[index].handle);
  }
  for (Style& style : glyphs.styles)
    style.followsSpace = followers.contains(static_cast<FPDF_PAGEOBJECT>(style.object));
}

}  // namespace

TextPage::TextPage(FPDF_PAGE page) : page_(page), chars_(page) {
  const std::vector<FontUse> fonts = findFontUses(chars_);
  spelled_ = spell(chars_, fonts);
  repeats_ = findDroppedRepeats(page, chars_, fonts);
  overprints_ = findOverprints(text(), [&](size_t position) { return chars_.box(spelled_.indexAt(position)); });
  if (!spelled_.isGarbled) doubts_ = findDoubts(chars_, spelled_, fonts, FPDFPage_GetRotation(page));
}

Glyphs TextPage::correctedGlyphs(const ObjectSet& hiddenObjects) const {
  Glyphs glyphs = readGlyphs(chars_, spelled_, 0, text().size());
  for (Style& style : glyphs.styles) style.hidden = hiddenObjects.contains(static_cast<FPDF_PAGEOBJECT>(style.object));
  if (!overprints_.empty()) removeOverprints(glyphs, overprints_);
  if (!repeats_.empty()) restoreRepeats(glyphs, repeats_);
  if (doubts_.accents) attachAccents(glyphs);
  if (doubts_.aboutSeparators()) correctSeparators(glyphs);
  if (doubts_.lineOrder) orderFilledLines(glyphs);
  if (doubts_.rightToLeft) orderRightToLeft(glyphs);
  return glyphs;
}

void TextPage::correctSeparators(Glyphs& glyphs) const {
  std::vector<PageObject> objects;
  forEachObject(page_, [&](const PageObject& object) {
    if (object.type == FPDF_PAGEOBJ_TEXT) objects.push_back(object);
  });
  noteSkippedSpaces(glyphs, objects);
  if (doubts_.syllables) gatherSyllables(glyphs, objects);
  std::vector<Joint> joints = findJoints(glyphs);
  if (doubts_.lineBreaks) mendLineBreaks(glyphs, joints);
  if (doubts_.syllables) spaceSyllables(glyphs, joints);
  // Lines that were in pieces could not be checked for either.
  if (doubts_.lineBreaks || doubts_.spacedLetters) joinSpacedLetters(glyphs, joints);
  if (doubts_.lineBreaks || doubts_.tightWords) partTightWords(glyphs, joints);
  applyJoints(glyphs, joints);
}

}  // namespace pincer

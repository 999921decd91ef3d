#include "pdf/text_page.h"

#include <cmath>

#include "pdf/page_objects.h"
#include "protocol/messages.h"
#include "text/right_to_left.h"

namespace pincer {
namespace {

Style readStyle(FPDF_TEXTPAGE textPage, int index, FPDF_PAGEOBJECT object) {
  FS_MATRIX matrix{1, 0, 0, 1, 0, 0};
  FPDFText_GetMatrix(textPage, index, &matrix);
  float fontSize = 0;
  FPDFTextObj_GetFontSize(object, &fontSize);
  Style style;
  const float length = std::hypot(matrix.a, matrix.b);
  if (!(length > 0) || !std::isfinite(length)) return style;
  const float sign = fontSize < 0 ? -1 : 1;
  style.direction = {sign * matrix.a / length, sign * matrix.b / length};
  style.size = std::abs(fontSize * (matrix.a * matrix.d - matrix.b * matrix.c) / length);
  return style;
}

}  // namespace

TextPage::TextPage(FPDF_PAGE page) : handle_(FPDFText_LoadPage(page)) {
  if (!handle_) throw Failure(Status::PageFailed, "its text cannot be read");
  charCount_ = std::max(0, FPDFText_CountChars(handle_.get()));
  if (charCount_ == 0) return;
  text_.resize(charCount_ + 1);
  text_.resize(std::max(1, FPDFText_GetText(handle_.get(), 0, charCount_, text_.data())) - 1);
  for (size_t at = text_.find(kLineEndHyphen); at != text_.npos; at = text_.find(kLineEndHyphen, at + 1)) {
    if (FPDFText_IsHyphen(handle_.get(), charIndex(at)) != 1) text_[at] = kUnknownCharacter;
  }
  overprints_ = findOverprints(text_, [&](size_t position) { return boxAt(position); });
  isBidirectional_ = hasRightToLeft(text_);
}

int TextPage::charIndex(size_t textIndex) const {
  const int index = static_cast<int>(textIndex);
  return static_cast<int>(text_.size()) == charCount_ ? index
                                                      : FPDFText_GetCharIndexFromTextIndex(handle_.get(), index);
}

Box TextPage::boxAt(size_t position) const {
  FS_RECTF box{};
  FPDFText_GetLooseCharBox(handle_.get(), charIndex(position), &box);
  // Later stages sort by position, which a NaN would derail.
  return std::isfinite(box.left + box.right + box.top + box.bottom) ? toBox(box) : Box{};
}

Glyphs TextPage::glyphs(const ObjectSet& hiddenObjects) const {
  FPDF_TEXTPAGE textPage = handle_.get();
  Glyphs glyphs;
  glyphs.list.resize(text_.size());
  FPDF_PAGEOBJECT styledObject = nullptr;
  for (size_t position = 0; position < text_.size(); position++) {
    const int index = charIndex(position);
    Glyph& glyph = glyphs.list[position];
    glyph.code = text_[position];
    glyph.box = boxAt(position);
    // Next to right-to-left letters PDFium forgets that it made a space up, but still gives it no size.
    glyph.generated = isSpace(glyph.code) &&
                      (FPDFText_IsGenerated(textPage, index) != 0 || glyph.box.width() + glyph.box.height() == 0);
    if (glyph.generated) continue;

    if (const FPDF_PAGEOBJECT object = FPDFText_GetTextObject(textPage, index); object != styledObject) {
      styledObject = object;
      glyphs.styles.push_back(readStyle(textPage, index, object));
      glyphs.styles.back().object = object;
      glyphs.styles.back().hidden = hiddenObjects.contains(object);
    }
    glyph.style = static_cast<uint32_t>(glyphs.styles.size() - 1);
    double x = 0;
    double y = 0;
    FPDFText_GetCharOrigin(textPage, index, &x, &y);
    if (std::isfinite(static_cast<float>(x + y))) glyph.origin = {static_cast<float>(x), static_cast<float>(y)};
  }
  return glyphs;
}

Glyphs TextPage::correctedGlyphs(const ObjectSet& hiddenObjects) const {
  Glyphs corrected = glyphs(hiddenObjects);
  if (!overprints_.empty()) removeOverprints(corrected, overprints_);
  if (isBidirectional_) orderRightToLeft(corrected);
  return corrected;
}

size_t TextPage::countUnmapped() const {
  size_t count = 0;
  for (int index = 0; index < charCount_; index++) count += FPDFText_HasUnicodeMapError(handle_.get(), index) == 1;
  return count;
}

}  // namespace pincer

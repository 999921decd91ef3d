#pragma once

#include <string>
#include <unordered_set>

#include "pdf/handles.h"
#include "text/overprint.h"

namespace pincer {

using ObjectSet = std::unordered_set<FPDF_PAGEOBJECT>;

// A page's text as PDFium orders it.
class TextPage {
 public:
  explicit TextPage(FPDF_PAGE page);

  // PDFium's own, except that U+FFFE is left only where it means kLineEndHyphen.
  const std::u16string& text() const { return text_; }
  Box boxAt(size_t position) const;
  // One glyph for each unit of text().
  Glyphs glyphs(const ObjectSet& hiddenObjects) const;
  // If not, correctedGlyphs() spells text(), and nobody need pay for positions to get the right words.
  bool isInDoubt() const { return !overprints_.empty() || isBidirectional_; }
  // What a reader sees. They do not match text() one for one.
  Glyphs correctedGlyphs(const ObjectSet& hiddenObjects) const;
  // Characters whose font does not say what they are. PDFium gives their raw codes.
  size_t countUnmapped() const;

 private:
  int charIndex(size_t textIndex) const;

  OwnedTextPage handle_;
  int charCount_;
  std::u16string text_;
  std::vector<Overprint> overprints_;
  bool isBidirectional_ = false;
};

}  // namespace pincer

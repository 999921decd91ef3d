#pragma once

#include <string>
#include <unordered_set>

#include "pdf/text/doubts.h"
#include "pdf/text/dropped_repeats.h"
#include "text/overprint.h"

namespace pincer {

using ObjectSet = std::unordered_set<FPDF_PAGEOBJECT>;

// A page's text in PDFium's order, with PDFium's mistakes corrected.
class TextPage {
 public:
  explicit TextPage(FPDF_PAGE page);

  // PDFium's own, but for glyphs that it names wrongly or leaves out. U+FFFE means kLineEndHyphen.
  const std::u16string& text() const { return spelled_.text; }

  // If not, correctedGlyphs() spells text(), and nobody need pay for positions to get the right words.
  bool isInDoubt() const { return !overprints_.empty() || !repeats_.empty() || doubts_.any(); }
  // What a reader sees. They do not match text() one for one.
  Glyphs correctedGlyphs(const ObjectSet& hiddenObjects) const;
  // Characters whose font does not say what they are, and that keep their raw codes.
  size_t countUnmapped() const { return spelled_.unmappedChars; }

 private:
  void correctSeparators(Glyphs& glyphs) const;

  FPDF_PAGE page_;
  CharList chars_;
  SpelledText spelled_;
  std::vector<Overprint> overprints_;
  std::vector<DroppedRepeat> repeats_;
  Doubts doubts_;
};

}  // namespace pincer

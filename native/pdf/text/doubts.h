// Finds where PDFium's text may be wrong, from the text itself and the places of a few glyphs.
#pragma once

#include "pdf/text/spelling.h"

namespace pincer {

struct Doubts {
  bool lineBreaks = false;
  bool spacedLetters = false;
  bool tightWords = false;
  bool accents = false;
  bool lineOrder = false;
  bool syllables = false;  // Letters that are drawn as several glyphs, as in Indic scripts and Thai.
  bool rightToLeft = false;

  bool aboutSeparators() const { return lineBreaks || spacedLetters || tightWords || syllables; }
  bool any() const { return aboutSeparators() || accents || lineOrder || rightToLeft; }
};

Doubts findDoubts(const CharList& chars, const SpelledText& spelled, std::span<const FontUse> fonts, int quarterTurns);

}  // namespace pincer

// From a picture of a page to the lines of text that can be trusted.
#pragma once

#include "ocr/page/sheet.h"
#include "ocr/text/languages.h"

namespace pincer::ocr {

// Places are on the picture once it has been turned.
struct Reading {
  int quarterTurns = 0;  // Clockwise, and then the skew.
  float skewRadians = 0;
  Matrix toPicture;
  std::vector<ReadLine> lines;
  std::vector<Rect> rules;
  std::string_view language;
  float confidence = 0;
  size_t unreadLines = 0;            // They look like text, and gave none that can be trusted.
  bool mayHaveSidewaysText = false;  // What was not read runs at a right angle to what was.
};

Reading readPicture(Grey picture, int inch, IsKnown isKnown, Languages& languages);

// Only the `quarterTurns` of a reading, in a fraction of its time.
int findQuarterTurns(Grey picture, int inch, Languages& languages);

}  // namespace pincer::ocr

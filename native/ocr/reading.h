// From a picture of a page to the lines of text that can be trusted.
#pragma once

#include "ocr/languages.h"
#include "ocr/page/sheet.h"

namespace pincer::ocr {

struct ReadLine {
  Line line;
  LineText text;
};

// Places are on the picture once it has been turned.
struct Reading {
  int quarterTurns = 0;  // Clockwise, and then the skew.
  float skewRadians = 0;
  Matrix toPicture;
  std::vector<ReadLine> lines;
  std::vector<Rect> rules;
  std::string_view language;
  float confidence = 0;
  size_t unreadLines = 0;  // They look like text, and gave none that can be trusted.
};

Reading readPicture(Grey picture, int inch, IsKnown isKnown, std::span<Language> languages);

}  // namespace pincer::ocr

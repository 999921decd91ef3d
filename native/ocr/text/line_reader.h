// Reads lines with one model, and says where each character stands.
#pragma once

#include "ocr/network/network.h"
#include "ocr/page/lines.h"
#include "text/marked_text.h"

namespace pincer::ocr {

struct Letter {
  std::u16string text;
  float left;
  float right;
  float probability;
  Marks marks = 0;

  bool isDigit() const { return text[0] >= '0' && text[0] <= '9'; }
  bool isSpace() const { return text == u" "; }
};

// From the left, whichever way the script runs. It neither starts nor ends with a space.
using LineText = std::vector<Letter>;

struct ReadLine {
  Line line;
  LineText text;
};

std::u16string join(const LineText& text);

// The mean of minus the logarithm of the letters' probabilities: about 0.01 for clean print, and 0.2 for another
// script.
float doubtOf(std::span<const LineText> texts);
inline float doubtOf(const LineText& text) { return doubtOf(std::span(&text, 1)); }

// How a line is cut out for the network.
struct Framing {
  // In heights of the line.
  float above = 0.22f;
  float below = 0.42f;
  float beside = 0.12f;  // With more, a lone 0 is often read as "oO".
  // The models were trained on narrower type than most.
  float squeeze = 0.9f;
};

Framing usualFraming(const Model& model);

std::vector<LineText> readLines(const Model& model, const Grey& darkness, std::span<const Line> lines, Framing framing);

}  // namespace pincer::ocr

// Reads lines with one model, and says where each character stands.
#pragma once

#include "ocr/network/network.h"
#include "ocr/page/lines.h"

namespace pincer::ocr {

struct Letter {
  std::u16string text;
  float left;
  float right;
  float probability;

  bool isSpace() const { return text == u" "; }
};

// From the left, whichever way the script runs. It neither starts nor ends with a space.
using LineText = std::vector<Letter>;

// How a line is cut out for the network.
struct Framing {
  // In heights of the line.
  float above = 0.22f;
  float below = 0.42f;
  // The models were trained on narrower type than most.
  float squeeze = 0.9f;
};

Framing usualFraming(const Model& model);

std::vector<LineText> readLines(const Model& model, const Grey& darkness, std::span<const Line> lines, Framing framing);

}  // namespace pincer::ocr

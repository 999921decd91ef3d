// What shapes tell better than the network does: bullets, dashes that stand alone, and lines through words.
#pragma once

#include "ocr/text/line_reader.h"

namespace pincer::ocr {

void correctSigns(ReadLine& read);

// A dash or a dot in a row of text is an empty cell, a minus or a bullet. Elsewhere it is dirt.
void addLoneSigns(std::span<const Blob> marks, std::vector<ReadLine>& lines);

// Erases and returns lines through a word or two, which are too short to pass for rules. Only for the Latin script.
std::vector<Rect> liftShortStrikes(const Model& model, std::span<const Line> lines, Ink& ink);

void markStruck(std::span<const Rect> rules, std::span<ReadLine> lines);

}  // namespace pincer::ocr

// The network knows no raised digits. It drops them, or worse, joins a note's number to the amount before it.
#pragma once

#include "ocr/text/line_reader.h"

namespace pincer::ocr {

// Reads each line's raised numbers by themselves, and takes their ink out of the line and the darkness.
std::vector<LineText> liftRaised(const Model& model, Grey& darkness, std::span<Line> lines);

// Puts them back into what was read of their line.
void insertRaised(const LineText& raised, const Line& line, LineText& text);

}  // namespace pincer::ocr

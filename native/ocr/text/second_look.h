// Reads again what is in doubt, and keeps the surer reading.
#pragma once

#include "ocr/text/line_reader.h"

namespace pincer::ocr {

// A short line gives the network little to go by, so how it is cut out matters, and other cuts cost little.
std::vector<LineText> readLinesClosely(const Model& model, const Grey& darkness, std::span<const Line> lines);

// Models of other scripts misread numbers, and cannot read the Latin words among their own.
void rereadLatin(const Model& latin, const Grey& darkness, std::span<const Line> lines, std::span<LineText> texts);

}  // namespace pincer::ocr

// The network now and then drops a decimal point or a minus, or takes a comma for a point. Their blobs do not.
#pragma once

#include "ocr/text/line_reader.h"

namespace pincer::ocr {

// The place of a "$" or "§" that stands before a digit and is no taller than that: a misread 5, 6 or 8.
std::optional<size_t> findFalseSign(const Line& line, const LineText& text);

void checkNumbers(ReadLine& read);

}  // namespace pincer::ocr

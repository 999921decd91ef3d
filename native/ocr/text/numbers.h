// The network now and then drops a decimal point or a minus, or takes a comma for a point. Their blobs do not.
#pragma once

#include "ocr/text/line_reader.h"

namespace pincer::ocr {

void checkNumbers(ReadLine& read);

}  // namespace pincer::ocr

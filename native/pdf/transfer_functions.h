// PDFium applies a graphics state's transfer function to images, and does not say which have one.
#pragma once

#include <string_view>

#include "pdf/stream_index.h"

namespace pincer {

// Whether any dictionary of the file, packed in an object stream or not, may name one. True at any doubt.
bool mayHaveTransferFunction(std::string_view file, const StreamIndex& streams);

}  // namespace pincer

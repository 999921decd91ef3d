// PDFium decodes a stream as far as it can and reports nothing, so damage to one shows only by decoding it again.
#pragma once

#include <string>
#include <string_view>

namespace pincer {

enum class Decoding {
  Whole,
  Damaged,
  // Its filter is one that carries no check, or that is not decoded here.
  Unknown,
};

// `filters` is the value of /Filter. What could be decoded is added to `decoded`, if that is given.
Decoding decodeStream(std::string_view filters, std::string_view data, std::string* decoded = nullptr);

}  // namespace pincer

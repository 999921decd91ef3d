// Searching a PDF's own bytes, without parsing them.
#pragma once

#include <string_view>

namespace pincer {

// As string_view::find, but many times faster on compressed data.
size_t findFrom(std::string_view text, std::string_view word, size_t start);

}  // namespace pincer

// Searching a PDF's own bytes, without parsing them.
#pragma once

#include <string>
#include <string_view>

namespace pincer {

// As string_view::find, but many times faster on compressed data.
size_t findFrom(std::string_view text, std::string_view word, size_t start);

// With white space only between two words or numbers, and there as one space.
std::string tightened(std::string_view text);

}  // namespace pincer

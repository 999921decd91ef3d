// Just enough of PDF's syntax to follow references through a file that may be damaged. Values stay as their source
// text.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pincer {

inline constexpr std::string_view kPdfSpace{"\0\t\n\f\r ", 6};
inline constexpr std::string_view kDigits = "0123456789";

// Takes a name, number, keyword, string or bracket off the front of `text`. Empty at the end.
std::string_view takeToken(std::string_view& text);
// Takes a whole value, with all that nests in it. Empty if its object ends first.
std::string_view takeValue(std::string_view& text);

// The values in an array, or the one value that is no array.
std::vector<std::string_view> elementsOf(std::string_view value);
// As far as the dictionary is whole.
std::vector<std::pair<std::string_view, std::string_view>> entriesOf(std::string_view dictionary);
// `key` has its slash. Empty if it is absent. Of two entries the last counts, as it does for PDFium.
std::string_view entryOf(std::string_view dictionary, std::string_view key);

std::optional<uint32_t> toNumber(std::string_view value);
// The object's number, if the value is such as "12 0 R".
std::optional<uint32_t> toReference(std::string_view value);

}  // namespace pincer

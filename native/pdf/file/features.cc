#include "pdf/file/features.h"

#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// Room for a key and the start of its value. The bound keeps a file that is full of keys from taking quadratic time.
constexpr size_t kEntryBytes = 400;
constexpr size_t kMaxDefaultSpaces = 8;

// A function is a dictionary or a reference, alone or in an array. /Identity and /Default are names, and so is
// whatever follows the /TR of a table's row in the structure tree.
bool holdsFunction(std::string_view entry) {
  takeToken(entry);
  std::string_view first = takeToken(entry);
  if (first == "[") first = takeToken(entry);
  return first == "<<" || (toNumber(first) && toNumber(takeToken(entry)) && takeToken(entry) == "R");
}

bool holdsBlendMode(std::string_view entry) {
  takeToken(entry);
  const std::string_view mode = takeToken(entry);
  return mode != "/Normal" && mode != "/Compatible";
}

void addSpace(std::string_view entry, std::set<std::string_view>& spaces) {
  takeToken(entry);
  spaces.insert(spaces.size() < kMaxDefaultSpaces ? takeValue(entry) : "");
}

}  // namespace

bool startsWithName(std::string_view text, std::string_view name) {
  if (!text.starts_with(name)) return false;
  text = text.substr(0, name.size() + 1);
  return takeToken(text) == name;
}

void Features::note(std::string_view text) {
  const std::string_view entry = text.substr(0, kEntryBytes);
  const auto is = [&](std::string_view name) { return entry.starts_with(name) && startsWithName(entry, name); };
  transferFunctions |= (is("/TR") || is("/TR2")) && holdsFunction(entry);
  blending |= (is("/BM") && holdsBlendMode(entry)) || is("/Luminosity") || is("/Alpha");
  layers |= is("/OCProperties") || is("/ViewState");
  patterns |= is("/PatternType");
  if (is("/DefaultGray")) addSpace(entry, defaultGreys);
  if (is("/DefaultRGB")) addSpace(entry, defaultRgbs);
}

}  // namespace pincer

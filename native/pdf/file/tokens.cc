#include "pdf/file/tokens.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace pincer {
namespace {

constexpr auto kEndsWord = [] {
  std::array<bool, 256> table{};
  for (const std::string_view bytes : {kPdfSpace, std::string_view("()<>[]{}/%")}) {
    for (const char byte : bytes) table[byte] = true;
  }
  return table;
}();

bool endsWord(unsigned char byte) { return kEndsWord[byte]; }

void skipTo(std::string_view& text, size_t position) { text.remove_prefix(std::min(position, text.size())); }

// A string that has lost its end takes only the rest of its own object with it.
size_t stringLength(std::string_view text, char open, char close) {
  size_t depth = 0;
  for (size_t at = 0; at < text.size(); at++) {
    if (text[at] == '\\') {
      at++;
    } else if (text[at] == open) {
      depth++;
    } else if (text[at] == close && --depth == 0) {
      return at + 1;
    } else if (text[at] == 'e' && text.substr(at).starts_with("endobj")) {
      return at;
    }
  }
  return text.size();
}

size_t tokenLength(std::string_view text) {
  if (text.starts_with("<<") || text.starts_with(">>")) return 2;
  if (text[0] == '(') return stringLength(text, '(', ')');
  if (text[0] == '<') return stringLength(text, '<', '>');
  if (text[0] != '/' && endsWord(text[0])) return 1;
  return std::find_if(text.begin() + 1, text.end(), endsWord) - text.begin();
}

bool endsObject(std::string_view token) {
  return token.empty() || token == "endobj" || token == "obj" || token == "stream";
}

}  // namespace

std::string_view takeToken(std::string_view& text) {
  skipTo(text, text.find_first_not_of(kPdfSpace));
  while (text.starts_with('%')) {
    skipTo(text, text.find_first_of("\r\n"));
    skipTo(text, text.find_first_not_of(kPdfSpace));
  }
  const std::string_view token = text.substr(0, text.empty() ? 0 : tokenLength(text));
  text.remove_prefix(token.size());
  return token;
}

std::string_view takeValue(std::string_view& text) {
  const char* start = nullptr;
  int depth = 0;
  do {
    std::string_view rest = text;
    const std::string_view token = takeToken(rest);
    if (endsObject(token)) return {};
    text = rest;
    if (!start) start = token.data();
    depth += (token == "<<" || token == "[") - (token == ">>" || token == "]");
    if (depth == 0 && toNumber(token) && toNumber(takeToken(rest)) && takeToken(rest) == "R") text = rest;
  } while (depth > 0);
  return {start, text.data()};
}

std::vector<std::string_view> elementsOf(std::string_view value) {
  if (value.empty()) return {};
  if (!value.starts_with('[')) return {value};
  value.remove_prefix(1);
  std::vector<std::string_view> elements;
  for (std::string_view element; !(element = takeValue(value)).empty() && element != "]";) elements.push_back(element);
  return elements;
}

std::vector<std::pair<std::string_view, std::string_view>> entriesOf(std::string_view dictionary) {
  std::vector<std::pair<std::string_view, std::string_view>> entries;
  if (takeToken(dictionary) != "<<") return entries;
  for (std::string_view key; (key = takeToken(dictionary)).starts_with('/');) {
    entries.emplace_back(key, takeValue(dictionary));
  }
  return entries;
}

std::string_view entryOf(std::string_view dictionary, std::string_view key) {
  if (dictionary.find(key) == dictionary.npos) return {};
  std::string_view last;
  for (const auto& [name, value] : entriesOf(dictionary)) {
    if (name == key) last = value;
  }
  return last;
}

std::optional<uint32_t> toNumber(std::string_view value) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  return error == std::errc{} && end == value.data() + value.size() ? std::optional(number) : std::nullopt;
}

std::optional<uint32_t> toReference(std::string_view value) {
  return value.ends_with('R') ? toNumber(takeToken(value)) : std::nullopt;
}

}  // namespace pincer

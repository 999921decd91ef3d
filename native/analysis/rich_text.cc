#include "analysis/rich_text.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

namespace pincer {
namespace {

constexpr size_t kMaxReferenceUnits = 10;
constexpr std::pair<std::u16string_view, char16_t> kEntities[] = {{u"amp", '&'},  {u"lt", '<'},    {u"gt", '>'},
                                                                  {u"quot", '"'}, {u"apos", '\''}, {u"nbsp", 0xa0}};
// These may stand inside a word. Any other tag parts words.
constexpr std::u16string_view kInlineTags[] = {u"span", u"b", u"i", u"u", u"a", u"em", u"strong", u"font"};

// What stands between "&" and ";". Empty if it names no character.
std::u16string resolve(std::u16string_view name) {
  for (const auto& [entity, code] : kEntities) {
    if (name == entity) return {code};
  }
  if (!name.starts_with('#')) return {};
  const bool isHex = name.starts_with(u"#x");
  const std::string digits(name.begin() + (isHex ? 2 : 1), name.end());
  uint32_t code = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, code, isHex ? 16 : 10).ptr != end || code == 0 || code > 0x10ffff) return {};
  if (code <= 0xffff) return {static_cast<char16_t>(code)};
  return {static_cast<char16_t>(0xd7c0 + (code >> 10)), static_cast<char16_t>(0xdc00 + (code & 0x3ff))};
}

bool isInline(std::u16string_view tag) {
  tag.remove_prefix(tag.starts_with('/'));
  return std::ranges::count(kInlineTags, tag.substr(0, tag.find_first_of(u" \t\r\n/"))) > 0;
}

}  // namespace

std::u16string richTextToPlain(std::u16string_view xhtml) {
  std::u16string text;
  for (size_t index = 0; index < xhtml.size(); index++) {
    const std::u16string_view rest = xhtml.substr(index + 1);
    if (xhtml[index] == '<') {
      const std::u16string_view tag = rest.substr(0, rest.find('>'));
      if (!isInline(tag)) text += ' ';
      index += tag.size() + 1;
      continue;
    }
    const size_t length = xhtml[index] == '&' ? rest.substr(0, kMaxReferenceUnits).find(';') : rest.npos;
    const std::u16string character = length == rest.npos ? u"" : resolve(rest.substr(0, length));
    if (character.empty()) {
      text += xhtml[index];
    } else {
      text += character;
      index += length + 1;
    }
  }
  return text;
}

}  // namespace pincer

#pragma once

#include <string_view>

namespace pincer {

constexpr bool isAnyOf(char16_t code, std::u16string_view set) { return set.find(code) != set.npos; }
constexpr bool isBetween(char16_t code, char16_t first, char16_t last) { return code >= first && code <= last; }

constexpr bool isDigit(char16_t code) {
  return isBetween(code, '0', '9') || isBetween(code, 0x660, 0x669) || isBetween(code, 0x6f0, 0x6f9) ||
         isBetween(code, 0xff10, 0xff19);
}

}  // namespace pincer

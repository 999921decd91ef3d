// Classes of UTF-16 units, as Unicode defines them. ASCII needs no look-up, and half a surrogate pair has no class.
#pragma once

#include <string>

namespace pincer {

constexpr bool isAnyOf(char16_t code, std::u16string_view set) { return set.find(code) != set.npos; }
constexpr bool isBetween(char16_t code, char16_t first, char16_t last) { return code >= first && code <= last; }

enum class Category { LowerCase, UpperCase, CaselessLetter, Digit, CombiningMark, Other };

Category categoryOf(char16_t code);

inline bool isDigit(char16_t code) {
  return code < 0x80 ? isBetween(code, '0', '9') : categoryOf(code) == Category::Digit;
}

inline bool isLetter(char16_t code) {
  return code < 0x80 ? isBetween(code | 0x20, 'a', 'z') : categoryOf(code) <= Category::CaselessLetter;
}

inline bool isLowerCase(char16_t code) {
  return code < 0x80 ? isBetween(code, 'a', 'z') : categoryOf(code) == Category::LowerCase;
}

inline bool isUpperCase(char16_t code) {
  return code < 0x80 ? isBetween(code, 'A', 'Z') : categoryOf(code) == Category::UpperCase;
}

// An accent, a vowel sign or a tone mark, which belongs to the letter before it.
inline bool isCombiningMark(char16_t code) { return code >= 0x300 && categoryOf(code) == Category::CombiningMark; }

// With the punctuation that only such scripts use.
bool isRightToLeftLetter(char16_t code);

// In normal form C. The text must be free of surrogates.
std::u16string composed(std::u16string_view text);

// Chinese and Japanese, which put no spaces between words and may run downward.
constexpr bool isWide(char16_t code) {
  return isBetween(code, 0x2e80, 0x9fff) || isBetween(code, 0xf900, 0xfaff) || isBetween(code, 0xfe10, 0xfe4f) ||
         isBetween(code, 0xff01, 0xff60);
}

// The scripts of South and South-East Asia, which draw a syllable as a base with signs around it, and any other
// letter's combining accents.
constexpr bool isSyllabic(char16_t code) {
  return isBetween(code, 0x900, 0x109f) || isBetween(code, 0x1780, 0x17ff) || isBetween(code, 0x300, 0x36f);
}

constexpr bool isPrivateUse(char16_t code) { return isBetween(code, 0xe000, 0xf8ff); }

}  // namespace pincer

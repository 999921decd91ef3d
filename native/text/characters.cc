#include "text/characters.h"

#include <utf8proc.h>

#include <vector>

namespace pincer {

Category categoryOf(char16_t code) {
  switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LL:
      return Category::LowerCase;
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
      return Category::UpperCase;
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
      return Category::CaselessLetter;
    case UTF8PROC_CATEGORY_ND:
      return Category::Digit;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
      return Category::CombiningMark;
    default:
      return Category::Other;
  }
}

bool isRightToLeftLetter(char16_t code) {
  if (code < 0x590 || isBetween(code, 0x900, 0xfb1c)) return false;
  const int direction = utf8proc_get_property(code)->bidi_class;
  return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
}

std::u16string composed(std::u16string_view text) {
  std::vector<utf8proc_int32_t> codes(text.begin(), text.end());
  const utf8proc_ssize_t length =
      utf8proc_normalize_utf32(codes.data(), codes.size(), utf8proc_option_t(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  return {codes.begin(), codes.begin() + std::max<utf8proc_ssize_t>(0, length)};
}

}  // namespace pincer

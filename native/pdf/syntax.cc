#include "pdf/syntax.h"

#include <cctype>
#include <cstring>

namespace pincer {
namespace {

bool isWhiteSpace(char byte) {
  return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f' || byte == 0;
}

}  // namespace

size_t findFrom(std::string_view text, std::string_view word, size_t start) {
  const void* found = memmem(text.data() + start, text.size() - start, word.data(), word.size());
  return found ? static_cast<const char*>(found) - text.data() : text.npos;
}

std::string tightened(std::string_view text) {
  const auto isInWord = [](unsigned char byte) { return std::isalnum(byte); };
  std::string result;
  bool isAfterSpace = false;
  for (const char byte : text) {
    if (!isWhiteSpace(byte)) {
      if (isAfterSpace && !result.empty() && isInWord(result.back()) && isInWord(byte)) result += ' ';
      result += byte;
    }
    isAfterSpace = isWhiteSpace(byte);
  }
  return result;
}

}  // namespace pincer

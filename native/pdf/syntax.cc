#include "pdf/syntax.h"

#include <cstring>

namespace pincer {

size_t findFrom(std::string_view text, std::string_view word, size_t start) {
#ifdef _WIN32
  return text.find(word, start);
#else
  const void* found = memmem(text.data() + start, text.size() - start, word.data(), word.size());
  return found ? static_cast<const char*>(found) - text.data() : text.npos;
#endif
}

}  // namespace pincer

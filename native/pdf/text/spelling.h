// Which character each glyph is, where its font's map says nothing or is wrong.
#pragma once

#include <span>

#include "pdf/text/char_list.h"

namespace pincer {

struct SpelledText {
  std::u16string text;
  std::vector<int> indexes;  // Of each unit in the CharList. Empty if they are the same.
  size_t unmappedChars = 0;  // Those that keep their font's own code.
  bool isGarbled = false;    // So much of it is raw codes that mean nothing, that they are left as they are.

  int indexAt(size_t position) const { return indexes.empty() ? static_cast<int>(position) : indexes[position]; }
};

// A visible glyph that cannot be told becomes kUnknownCharacter.
SpelledText spell(const CharList& chars, std::span<const FontUse> fonts);

}  // namespace pincer

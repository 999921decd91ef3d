// Which character each glyph is, where its font's map says nothing or is wrong.
#pragma once

#include <span>

#include "pdf/text/respelling.h"

namespace pincer {

// A visible glyph that cannot be told becomes kUnknownCharacter.
SpelledText spell(const CharList& chars, std::span<const FontUse> fonts);

}  // namespace pincer

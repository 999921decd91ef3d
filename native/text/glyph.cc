#include "text/glyph.h"

namespace pincer {

MarkedText toText(const Glyphs& glyphs) {
  // Plain text has no notation for the others.
  constexpr Marks kWritten = kStruck | kSuper | kSub | kHidden;
  MarkedText text;
  const auto marksOf = [&](const Glyph& glyph) -> Marks { return glyphs.marksOf(glyph) & kWritten; };
  for (auto first = glyphs.list.begin(); first != glyphs.list.end();) {
    const Marks marks = marksOf(*first);
    const auto end =
        std::find_if(first, glyphs.list.end(), [&](const Glyph& glyph) { return marksOf(glyph) != marks; });
    text.add({first, end}, marks);
    first = end;
  }
  return text;
}

}  // namespace pincer

#include "text/glyph.h"

namespace pincer {

MarkedText toText(const Glyphs& glyphs) {
  // Plain text has no notation for the others.
  constexpr Marks kWritten = kStruck | kSuper | kSub | kHidden;
  MarkedText text;
  for (const Glyph& glyph : glyphs.list) text.add(glyph.code, glyphs.marksOf(glyph) & kWritten);
  return text;
}

}  // namespace pincer

#include "text/glyph.h"

namespace pincer {

std::u16string toText(const Glyphs& glyphs) {
  std::u16string text;
  text.reserve(glyphs.list.size());
  bool hidden = false;
  size_t inkEnd = 0;  // Marks hug the words, and leave the spaces around them outside.
  for (const Glyph& glyph : glyphs.list) {
    if (!isSpace(glyph.code) && glyphs.styleOf(glyph).hidden != hidden) {
      hidden = !hidden;
      text.insert(hidden ? text.size() : inkEnd, 1, hidden ? kHiddenStart : kHiddenEnd);
    }
    text += glyph.code;
    if (!isSpace(glyph.code)) inkEnd = text.size();
  }
  if (hidden) text.insert(inkEnd, 1, kHiddenEnd);
  return text;
}

}  // namespace pincer

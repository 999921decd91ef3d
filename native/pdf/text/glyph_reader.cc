#include "pdf/text/glyph_reader.h"

namespace pincer {

Glyphs readGlyphs(const CharList& chars, const SpelledText& spelled, size_t begin, size_t end) {
  Glyphs glyphs;
  glyphs.list.resize(end - begin);
  for (size_t position = begin; position < end; position++) {
    const int index = spelled.indexAt(position);
    Glyph& glyph = glyphs.list[position - begin];
    glyph.code = spelled.text[position];
    glyph.box = chars.box(index);
    // Next to right-to-left letters PDFium forgets that it made a space up, but still gives it no size.
    glyph.generated = isSpace(glyph.code) && (glyph.box.width() + glyph.box.height() == 0 || chars.isGenerated(index));
    if (glyph.generated) continue;
    if (chars.object(index) != glyphs.styles.back().object) glyphs.styles.push_back(chars.style(index));
    glyph.style = static_cast<uint32_t>(glyphs.styles.size() - 1);
    glyph.origin = chars.origin(index);
  }
  return glyphs;
}

}  // namespace pincer

// Fonts of signs whose codes have a fixed meaning, which PDFs often fail to pass on.
#pragma once

#include <string_view>

namespace pincer {

enum class SymbolFont {
  None,
  Symbol,
  ZapfDingbats,
  Wingdings,
  Wingdings2,
  Wingdings3,
  Webdings,
  TexItalic,
  TexSymbols,
  TexAmsSymbols,
  TexLargeSigns,
};

// Windows moves the 256 codes of such a font up to here, in the private use area.
inline constexpr char16_t kSymbolArea = 0xf000;

// From a name such as "ABCDEF+Wingdings-Regular".
SymbolFont symbolFontNamed(std::string_view name);

constexpr bool isTex(SymbolFont font) { return font >= SymbolFont::TexItalic; }

// The character that the font draws for one of its own codes, or 0 if none is known.
char16_t symbolAt(SymbolFont font, unsigned char code);

// Whether the font has a glyph for the character, so that a PDF which names it can be believed.
bool hasSymbol(SymbolFont font, char16_t character);

// What a byte from 0x80 to 0x9f means in Windows-1252, or 0; and the reverse, for any character.
char16_t fromWindows1252(char16_t code);
unsigned char toWindows1252(char16_t character);

// The plain form of an old-style figure, a small capital or a shifted Thai sign that fonts keep in the
// private use area. Empty for any other code.
std::u16string_view plainFormOf(char16_t code, char16_t before);

}  // namespace pincer

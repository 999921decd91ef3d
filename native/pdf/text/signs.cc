#include "pdf/text/signs.h"

#include <bitset>

#include "text/characters.h"
#include "text/ink_shape.h"

namespace pincer {
namespace {

constexpr char16_t kNegation = 0x338;
// In ems. Signs of arithmetic and small Greek letters are narrower or flatter.
constexpr float kMinDingbatWidth = 0.6f;
constexpr float kMinDingbatHeight = 0.5f;

bool isPlausibleSymbol(const Respelling& text, SymbolFont font, int index, char16_t symbol) {
  if (!FPDFFont_GetIsEmbedded(text.font(index))) return true;
  if (font == SymbolFont::Symbol) return false;
  return isAnyOf(symbol, u"☐☑☒❑❒") ? isTickBoxSized(text.shape(index)) : isAnyOf(symbol, u"●■◆❖•▪➢➔✓✔✗");
}

bool readTexSymbol(Respelling& text, SymbolFont font, int index) {
  const char16_t symbol = text[index] < 0x80 ? symbolAt(font, text[index]) : 0;
  if (!symbol) return false;
  text.change(index, symbol);
  // TeX builds these from two glyphs.
  const int next = index + 1 + (text[index + 1] == ' ');
  if (isAnyOf(symbol, u"↦↪") && text[next] == u'→') text.change(next, u"");
  if (symbol == kNegation && next < text.size()) {
    for (int between = index; between < next; between++) text.change(between, u"");
    text.change(next, text[next] == '=' ? u"≠" : std::u16string{text[next], kNegation});
  }
  return true;
}

// Printer drivers rename fonts, and LibreOffice draws both Symbol and Wingdings with a font of its own under their
// codes. The two differ enough in shape at these. 0 if it may be anything else.
char16_t guessSymbol(const FontUse& use, char16_t code, const Box& ink) {
  if (code >> 8 != kSymbolArea >> 8) return 0;
  const unsigned char own = code & 0xff;
  const bool isOpenSymbol = use.name.ends_with("OpenSymbol");
  const bool isLarge = isTickBoxSized(ink);
  const bool isWingding = (isLarge && isAnyOf(own, u"ox\xa8\xfd\xfe")) || (own == 0xa7 && isBulletShaped(ink)) ||
                          (isOpenSymbol && isAnyOf(own, u"\xfb\xfc") && ink.bottom >= 0);
  if (isWingding) return symbolAt(SymbolFont::Wingdings, own);
  if (own == 0xb7 && isBulletShaped(ink)) return u'•';
  const bool isSymbol = own < 0x7f || own == 0xa3 || own == 0xa5 || isBetween(own, 0xb0, 0xd7);
  // Wingdings has its round, square and diamond bullets among Symbol's small letters, and they stand clear of the
  // baseline.
  const bool isSmall = (ink.width() < kMinDingbatWidth || ink.height() < kMinDingbatHeight) &&
                       !(isBetween(own, 'l', 'w') && ink.bottom > 0.01f);
  return isOpenSymbol && isSymbol && isSmall ? symbolAt(SymbolFont::Symbol, own) : 0;
}

bool hasWord(const Respelling& text, const FontUse& use) {
  for (const auto [begin, end] : use.runs) {
    for (int index = begin, letters = 0; index < end; index++) {
      letters = isLetter(text[index]) && !isAnyOf(text[index], u"ðÞþ") ? letters + 1 : 0;
      if (letters == 3) return true;
    }
  }
  return false;
}

}  // namespace

bool readSymbol(Respelling& text, SymbolFont font, int index) {
  const char16_t code = text[index];
  if (isTex(font)) return (text.isRaw(index) || code == 0) && readTexSymbol(text, font, index);
  const bool isMoved = code >> 8 == kSymbolArea >> 8;
  const unsigned char own = isMoved ? code & 0xff : toWindows1252(code);
  if (isMoved && own == ' ') text.change(index, ' ');
  if (own <= ' ') return isMoved;
  if (!isMoved && !text.isRaw(index)) {
    // A map that names such a character was written with knowledge of the font.
    if (isAnyOf(code, u"•·–—\u00a0") || hasSymbol(font, code) || text.isActualText(index)) return true;
    if (font == SymbolFont::Symbol && (code == '-' || code == '*' || code == '~')) return true;
  }
  // A subset may number its glyphs afresh, from 1 or in the order of the whole font.
  if (text.isRaw(index) && !isMoved && !isPlausibleSymbol(text, font, index, symbolAt(font, own))) return false;
  const char16_t symbol = symbolAt(font, own);
  text.change(index, symbol && (isMoved || canBeDingbat(symbol, text.shape(index))) ? symbol : kSymbolArea | own);
  return true;
}

void readPrivateUse(Respelling& text, const FontUse& use, int index) {
  const char16_t code = text[index];
  if (const std::u16string_view plain = plainFormOf(code, text[index - 1]); !plain.empty()) {
    text.change(index, plain);
  } else if (const char16_t symbol = guessSymbol(use, code, text.shape(index))) {
    text.change(index, symbol);
  } else if (const char16_t bar = barOf(text.shape(index)); bar && isDigit(text[index + 1])) {
    text.change(index, bar);
  }
}

void readMisnamedSigns(Respelling& text, const FontUse& use) {
  if (use.isType3 || hasWord(text, use)) return;
  std::bitset<0x100> seen;
  std::map<char16_t, char16_t> misnamed;
  for (const auto [begin, end] : use.runs) {
    const bool isAloneAmongText = end - begin == 1 && (text[begin - 1] != '\n' || text[end] > '\r');
    for (int index = begin; index < end; index++) {
      const char16_t code = text[index];
      if (code <= ' ' || code > 0xff || seen[code] || text.isChanged(index)) continue;
      seen[code] = true;
      const char16_t drawn = signDrawnAs(code, text.shape(index), isAloneAmongText);
      if (drawn != code && text.isReadByShape(index)) misnamed[code] = drawn;
    }
  }
  if (misnamed.empty()) return;
  for (const auto [begin, end] : use.runs) {
    for (int index = begin; index < end; index++) {
      const char16_t code = text[index];
      if (const auto found = misnamed.find(code); found != misnamed.end()) {
        text.change(index, found->second);
      } else if (isDigit(code) || isAnyOf(code, u"#$")) {
        text.change(index, kUnknownCharacter);
      }
    }
  }
}

}  // namespace pincer

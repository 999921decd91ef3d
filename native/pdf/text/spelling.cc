#include "pdf/text/spelling.h"

#include <array>
#include <bitset>
#include <map>

#include "pdf/library.h"
#include "text/characters.h"
#include "text/ink_shape.h"
#include "text/symbol_fonts.h"

namespace pincer {
namespace {

// Past this share of raw codes the page is garbled as a whole, and they may say more than a page of U+FFFD would.
constexpr double kMaxUnknownShare = 0.3;
constexpr double kMaxMisfitShare = 0.2;
// A space has no ink, and PDFium gives it a box far thinner than this.
constexpr float kMinInkPoints = 0.2f;
constexpr char16_t kSoftHyphen = 0xad;
constexpr char16_t kNegation = 0x338;

bool isControl(char16_t code) { return code < ' ' || isBetween(code, 0x7f, 0x9f); }
bool isPrintableAscii(char16_t code) { return isBetween(code, '!', '~'); }
bool isLeftOutByPdfium(char16_t code) { return isAnyOf(code, u"\x02\x03\x93\x94\x96\x97\x98"); }

// What TeX's two text encodings keep at these codes.
std::u16string_view texLigature(char16_t code) {
  constexpr std::u16string_view kLigatures[] = {u"ff", u"fi", u"fl", u"ffi", u"ffl"};
  return isBetween(code, 0x0b, 0x0f) || isBetween(code, 0x1b, 0x1f) ? kLigatures[(code & 15) - 0x0b] : u"";
}

class Speller {
 public:
  explicit Speller(const CharList& chars) : chars_(chars), codes_(chars.codes()) {}

  void check(const FontUse& use) {
    const SymbolFont symbols = symbolFontNamed(use.name);
    if (symbols != SymbolFont::None || !checkIfMapped(use)) {
      checkEach(use, symbols);
      if (symbols != SymbolFont::Symbol) return;
    }
    if (!use.isType3() && !hasWord(use)) readSigns(use);
  }

  SpelledText finish() && {
    const bool isGarbled = doubtful_.size() > kMaxUnknownShare * codes_.size();
    for (const int index : doubtful_) {
      if (!isGarbled) {
        readUnknown(index);
      } else if (isLeftOutByPdfium(codes_[index])) {
        changes_[index] = u"";
      }
    }
    SpelledText spelled{{}, {}, keptRaw_ + (isGarbled ? doubtful_.size() : 0), isGarbled};
    if (std::ranges::all_of(changes_, [](const auto& change) { return change.second.size() == 1; })) {
      for (const auto& [index, text] : changes_) codes_[index] = text[0];
      spelled.text = std::move(codes_);
      return spelled;
    }
    auto change = changes_.begin();
    for (int index = 0; index < chars_.size(); index++) {
      if (change != changes_.end() && change->first == index) {
        spelled.text += change++->second;
      } else {
        spelled.text += codes_[index];
      }
      while (spelled.indexes.size() < spelled.text.size()) spelled.indexes.push_back(index);
    }
    return spelled;
  }

 private:
  char16_t codeAt(int index) const { return index >= 0 && index < chars_.size() ? codes_[index] : u'\n'; }
  void change(int index, char16_t code) { changes_[index] = std::u16string(1, code); }
  Box shape(int index) const { return chars_.inkShape(index).value_or(Box{}); }
  bool isRaw(int index) const { return chars_.isUnmapped(index) && codes_[index] != kLineEndHyphen; }
  bool isActualText(int index) const { return actualTextMark(chars_.object(index)); }

  // Not if the PDF says what to read instead, nor if the glyph only stands in, as those of an OCR layer do.
  bool isReadByShape(int index) const {
    const FPDF_PAGEOBJECT object = chars_.object(index);
    return !isActualText(index) && FPDFTextObj_GetTextRenderMode(object) != FPDF_TEXTRENDERMODE_INVISIBLE &&
           !isStandInFont(FPDFTextObj_GetFont(object));
  }

  // The quick way, for nearly every font: PDFium is asked once about each ASCII code. False at an unmapped glyph.
  bool checkIfMapped(const FontUse& use) {
    std::array<bool, 0x100> isPlain{};
    for (const auto [begin, end] : use.runs) {
      for (int index = begin; index < end; index++) {
        const char16_t code = codes_[index];
        if (code < isPlain.size() && isPlain[code]) continue;
        if (code == ' ' && !mayBeInkedSpace(index)) continue;
        if (isRaw(index)) return false;
        if (isPrintableAscii(code)) {
          isPlain[code] = true;
        } else {
          readUnusual(use, index);
        }
      }
    }
    return true;
  }

  void checkEach(const FontUse& use, SymbolFont symbols) {
    std::vector<int> unmapped;
    size_t count = 0;
    for (const auto [begin, end] : use.runs) {
      count += end - begin;
      for (int index = begin; index < end; index++) {
        if (symbols != SymbolFont::None && readSymbol(symbols, index)) continue;
        if (isRaw(index)) {
          unmapped.push_back(index);
        } else if (!isPrintableAscii(codes_[index])) {
          readUnusual(use, index);
        }
      }
    }
    readUnmapped(use, unmapped, symbols == SymbolFont::None && unmapped.size() * 2 > count);
  }

  // Looking at every space costs too much. These may be a minus, a decimal point, or the "ti" of "station".
  bool mayBeInkedSpace(int index) const {
    const char16_t next = codes_[index + 1];
    if (next <= '9') return next >= '0';
    if (next != 'o' && next != 'n' && next != 'v') return false;
    return codes_[index + 2] == (next == 'o' ? 'n' : (next == 'n' ? 'g' : 'e'));
  }

  // False if the font's table has nothing to say.
  bool readSymbol(SymbolFont font, int index) {
    const char16_t code = codes_[index];
    if (isTex(font)) return (isRaw(index) || code == 0) && readTexSymbol(font, index);
    const bool isMoved = code >> 8 == kSymbolArea >> 8;
    const unsigned char own = isMoved ? code & 0xff : toWindows1252(code);
    if (isMoved && own == ' ') change(index, ' ');
    if (own <= ' ') return isMoved;
    if (!isMoved && !isRaw(index)) {
      // A map that names such a character was written with knowledge of the font.
      if (isAnyOf(code, u"•·–—\u00a0") || hasSymbol(font, code) || isActualText(index)) return true;
      if (font == SymbolFont::Symbol && (code == '-' || code == '*' || code == '~')) return true;
    }
    // A subset may number its glyphs afresh, from 1 or in the order of the whole font.
    if (isRaw(index) && !isMoved && !isPlausibleSymbol(font, index, symbolAt(font, own))) return false;
    const char16_t symbol = symbolAt(font, own);
    change(index, symbol && (isMoved || pointsAsNamed(symbol, shape(index))) ? symbol : kSymbolArea | own);
    return true;
  }

  bool isPlausibleSymbol(SymbolFont font, int index, char16_t symbol) const {
    if (!FPDFFont_GetIsEmbedded(FPDFTextObj_GetFont(chars_.object(index)))) return true;
    if (font == SymbolFont::Symbol) return false;
    return isAnyOf(symbol, u"☐☑☒❑❒") ? isTickBoxSized(shape(index)) : isAnyOf(symbol, u"●■◆❖•▪➢➔✓✔✗");
  }

  bool readTexSymbol(SymbolFont font, int index) {
    const char16_t symbol = codes_[index] < 0x80 ? symbolAt(font, codes_[index]) : 0;
    if (!symbol) return false;
    change(index, symbol);
    // TeX builds these from two glyphs.
    const int next = index + 1 + (codeAt(index + 1) == ' ');
    if (symbol == u'↦' && codeAt(next) == u'→') changes_[next] = u"";
    if (symbol == kNegation && next < chars_.size()) {
      for (int between = index; between < next; between++) changes_[between] = u"";
      changes_[next] = codes_[next] == '=' ? u"≠" : std::u16string{codes_[next], kNegation};
    }
    return true;
  }

  // A character that the font's map does name, but that is not printable ASCII.
  void readUnusual(const FontUse& use, int index) {
    const char16_t code = codes_[index];
    if (isSpace(code)) {
      const Box ink = chars_.inkBox(index);
      const bool mayHaveInk = std::min(ink.width(), ink.height()) > kMinInkPoints && !use.isType3();
      if (mayHaveInk) readInkedSpace(use, index);
    } else if (code == kSoftHyphen) {
      if (hasInk(shape(index)) && !isActualText(index)) change(index, '-');
    } else if (const char32_t full = code == 0 ? chars_.fullCode(index) : 0; full > 0xffff && full < 0x110000) {
      changes_[index] = {static_cast<char16_t>(0xd7c0 + (full >> 10)), static_cast<char16_t>(0xdc00 | (full & 0x3ff))};
    } else if (const char16_t meant = fromWindows1252(code); meant && hasInk(shape(index))) {
      change(index, meant);
    } else if (isControl(code) || code == kUnknownCharacter) {
      readUnknown(index);
    } else if (isPrivateUse(code)) {
      readPrivateUse(index);
    }
  }

  // A glyph that the map calls a space. Some fonts' true space is a box for a missing glyph, which viewers do not draw.
  void readInkedSpace(const FontUse& use, int index) {
    const Box ink = shape(index);
    if (!isReadByShape(index)) return;
    if (isFullStopShaped(ink)) {
      change(index, '.');
    } else if (barOf(ink) ||
               (ink.bottom < -0.001f && isLowerCase(codeAt(index + 1)) && FPDFFont_GetIsEmbedded(use.font))) {
      // Unlike that box, a round letter dips under the baseline.
      readUnknown(index);
    }
  }

  void readPrivateUse(int index) {
    const char16_t code = codes_[index];
    if (const std::u16string_view plain = plainFormOf(code, codeAt(index - 1)); !plain.empty()) {
      changes_[index] = plain;
    } else if (const char16_t bar = barOf(shape(index)); bar && isDigit(codeAt(index + 1))) {
      change(index, bar);
    } else if (isAnyOf(code, u"\uf06f\uf078\uf0a8\uf0fd\uf0fe") && isTickBoxSized(shape(index))) {
      // Printer drivers rename fonts, but only Wingdings has large squares at these codes.
      change(index, symbolAt(SymbolFont::Wingdings, code & 0xff));
    }
  }

  // A glyph whose code says nothing.
  void readUnknown(int index) {
    const char16_t code = codes_[index];
    const std::optional<Box> ink = chars_.inkShape(index);
    if (!ink || hasInk(*ink)) {
      const char16_t bar = ink ? barOf(*ink) : 0;
      const bool isBullet = ink && isBulletShaped(*ink) && codeAt(index - 1) == '\n' && !isDigit(codeAt(index + 1));
      change(index, bar ? bar : (isBullet ? u'•' : kUnknownCharacter));
    } else if (!FPDFFont_GetIsEmbedded(FPDFTextObj_GetFont(chars_.object(index))) && !isControl(code)) {
      // A viewer that has the font may draw it.
      change(index, kUnknownCharacter);
    } else if (!isSpace(code)) {
      const bool isGap = ink->width() > 0.1f && !isSpace(codeAt(index - 1)) && !isSpace(codeAt(index + 1));
      changes_[index] = isGap ? u" " : u"";
    }
  }

  // Codes that no map explains are still right if the font happens to be in ASCII's order, as TeX's old ones are.
  void readUnmapped(const FontUse& use, std::span<const int> unmapped, bool isWholeFont) {
    if (!isWholeFont || !isInAsciiOrder(use, unmapped)) {
      doubtful_.insert(doubtful_.end(), unmapped.begin(), unmapped.end());
      return;
    }
    for (const int index : unmapped) {
      const char16_t code = codes_[index];
      const bool isInWord = isLowerCase(codeAt(index + 1)) || isLowerCase(codeAt(index - 1));
      if (!isControl(code)) {
        keptRaw_++;
      } else if (isInWord && !texLigature(code).empty() && isLigatureShaped(index)) {
        changes_[index] = texLigature(code);
      } else {
        doubtful_.push_back(index);
      }
    }
  }

  // It stands on the baseline, in the same font as a letter beside it. TeX's Greek letters have the same codes.
  bool isLigatureShaped(int index) const {
    const Box ink = shape(index);
    const int letter = isLowerCase(codeAt(index + 1)) ? index + 1 : index - 1;
    return ink.top > 0.75f * ink.width() &&
           FPDFTextObj_GetFont(chars_.object(letter)) == FPDFTextObj_GetFont(chars_.object(index));
  }

  bool isInAsciiOrder(const FontUse& use, std::span<const int> unmapped) const {
    // Its boxes have no known scale, and need not follow its ink. If it is in another order, its controls will show it.
    if (use.isType3()) return true;
    std::bitset<0x80> seen;
    size_t ascii = 0, misfits = 0;
    for (const int index : unmapped) {
      const char16_t code = codes_[index];
      if (!isBetween(code, ' ', '~')) continue;
      ascii++;
      if (seen[code]) continue;
      seen[code] = true;
      const std::optional<Box> ink = chars_.inkShape(index);
      misfits += ink && !canBeAscii(code, *ink);
    }
    return ascii * 3 > unmapped.size() * 2 && misfits <= kMaxMisfitShare * seen.count();
  }

  bool hasWord(const FontUse& use) const {
    for (const auto [begin, end] : use.runs) {
      for (int index = begin, letters = 0; index < end; index++) {
        letters = isLetter(codes_[index]) && !isAnyOf(codes_[index], u"ðÞþ") ? letters + 1 : 0;
        if (letters == 3) return true;
      }
    }
    return false;
  }

  // Once a font without words is seen to misname a sign, none of its letters and digits can be believed.
  void readSigns(const FontUse& use) {
    std::bitset<0x100> seen;
    std::map<char16_t, char16_t> misnamed;
    for (const auto [begin, end] : use.runs) {
      const bool isAloneAmongText = end - begin == 1 && (codeAt(begin - 1) != '\n' || codeAt(end) > '\r');
      for (int index = begin; index < end; index++) {
        const char16_t code = codes_[index];
        if (code <= ' ' || code > 0xff || seen[code] || changes_.contains(index)) continue;
        seen[code] = true;
        const char16_t drawn = signDrawnAs(code, shape(index), isAloneAmongText);
        if (drawn != code && isReadByShape(index)) misnamed[code] = drawn;
      }
    }
    if (misnamed.empty()) return;
    for (const auto [begin, end] : use.runs) {
      for (int index = begin; index < end; index++) {
        const char16_t code = codes_[index];
        if (const auto found = misnamed.find(code); found != misnamed.end()) {
          change(index, found->second);
        } else if (isDigit(code) || isAnyOf(code, u"#$")) {
          change(index, kUnknownCharacter);
        }
      }
    }
  }

  const CharList& chars_;
  std::u16string codes_;
  std::map<int, std::u16string> changes_;
  std::vector<int> doubtful_;  // Unmapped, and not to be believed.
  size_t keptRaw_ = 0;
};

}  // namespace

SpelledText spell(const CharList& chars, std::span<const FontUse> fonts) {
  Speller speller(chars);
  for (const FontUse& use : fonts) speller.check(use);
  return std::move(speller).finish();
}

}  // namespace pincer

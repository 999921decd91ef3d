#include "pdf/text/spelling.h"

#include <array>
#include <bitset>

#include "pdf/text/signs.h"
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

bool isControl(char16_t code) { return code < ' ' || isBetween(code, 0x7f, 0x9f); }
bool isPrintableAscii(char16_t code) { return isBetween(code, '!', '~'); }
bool isLeftOutByPdfium(char16_t code) { return code == 0 || isAnyOf(code, u"\x02\x03\x93\x94\x96\x97\x98"); }

// What TeX's two text encodings keep at these codes.
std::u16string_view texLigature(char16_t code) {
  constexpr std::u16string_view kLigatures[] = {u"ff", u"fi", u"fl", u"ffi", u"ffl"};
  return isBetween(code, 0x0b, 0x0f) || isBetween(code, 0x1b, 0x1f) ? kLigatures[(code & 15) - 0x0b] : u"";
}

class Speller {
 public:
  explicit Speller(const CharList& chars) : chars_(chars), text_(chars) {}

  void check(const FontUse& use) {
    const SymbolFont symbols = symbolFontNamed(use.name);
    if (symbols != SymbolFont::None || !checkIfMapped(use)) {
      checkEach(use, symbols);
      if (symbols != SymbolFont::Symbol) return;
    }
    readMisnamedSigns(text_, use);
  }

  SpelledText finish() && {
    const bool isGarbled = doubtful_.size() > kMaxUnknownShare * chars_.size();
    for (const int index : doubtful_) {
      if (!isGarbled || isLeftOutByPdfium(text_[index])) readUnknown(index);
    }
    SpelledText spelled = std::move(text_).apply();
    spelled.unmappedChars = keptRaw_ + (isGarbled ? doubtful_.size() : 0);
    spelled.isGarbled = isGarbled;
    return spelled;
  }

 private:
  // The quick way, for nearly every font: PDFium is asked once about each ASCII code. False at an unmapped glyph.
  bool checkIfMapped(const FontUse& use) {
    std::array<bool, 0x100> isPlain{};
    for (const auto [begin, end] : use.runs) {
      for (int index = begin; index < end; index++) {
        const char16_t code = text_[index];
        if (code < isPlain.size() && isPlain[code]) continue;
        if (code == ' ' && !mayBeInkedSpace(index)) continue;
        if (text_.isRaw(index)) return false;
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
        if (symbols != SymbolFont::None && readSymbol(text_, symbols, index)) continue;
        if (text_.isRaw(index)) {
          unmapped.push_back(index);
        } else if (!isPrintableAscii(text_[index])) {
          readUnusual(use, index);
        }
      }
    }
    readUnmapped(use, unmapped, symbols == SymbolFont::None && unmapped.size() * 2 > count);
  }

  // Looking at every space costs too much. These may be a minus, a decimal point, or the "ti" of "station".
  bool mayBeInkedSpace(int index) const {
    const char16_t next = text_[index + 1];
    if (next <= '9') return next >= '0';
    if (next != 'o' && next != 'n' && next != 'v') return false;
    return text_[index + 2] == (next == 'o' ? 'n' : (next == 'n' ? 'g' : 'e'));
  }

  // A character that the font's map does name, but that is not printable ASCII.
  void readUnusual(const FontUse& use, int index) {
    const char16_t code = text_[index];
    if (isSpace(code)) {
      const Box ink = chars_.inkBox(index);
      const bool mayHaveInk = std::min(ink.width(), ink.height()) > kMinInkPoints && !use.isType3;
      if (mayHaveInk) readInkedSpace(use, index);
    } else if (code == kSoftHyphen) {
      if (hasInk(text_.shape(index)) && !text_.isActualText(index)) text_.change(index, '-');
    } else if (const char32_t full = code == 0 ? chars_.fullCode(index) : 0; full > 0xffff && full < 0x110000) {
      text_.change(index, std::u16string{static_cast<char16_t>(0xd7c0 + (full >> 10)),
                                         static_cast<char16_t>(0xdc00 | (full & 0x3ff))});
    } else if (const char16_t meant = fromWindows1252(code); meant && hasInk(text_.shape(index))) {
      text_.change(index, meant);
    } else if (isControl(code) || code == kUnknownCharacter) {
      readUnknown(index);
    } else if (isPrivateUse(code)) {
      readPrivateUse(text_, use, index);
    }
  }

  // A glyph that the map calls a space. Some fonts' true space is a box for a missing glyph, which viewers do not draw.
  void readInkedSpace(const FontUse& use, int index) {
    const Box ink = text_.shape(index);
    if (!text_.isReadByShape(index)) return;
    if (isFullStopShaped(ink)) {
      text_.change(index, '.');
    } else if (barOf(ink) ||
               (ink.bottom < -0.001f && isLowerCase(text_[index + 1]) && FPDFFont_GetIsEmbedded(use.font))) {
      // Unlike that box, a round letter dips under the baseline.
      readUnknown(index);
    }
  }

  // A glyph whose code says nothing.
  void readUnknown(int index) {
    const char16_t code = text_[index];
    const std::optional<Box> ink = chars_.inkShape(index);
    if (!ink || hasInk(*ink)) {
      const char16_t bar = ink ? barOf(*ink) : 0;
      const bool isBullet = ink && isBulletShaped(*ink) && text_[index - 1] == '\n' && !isDigit(text_[index + 1]);
      text_.change(index, bar ? bar : (isBullet ? u'•' : kUnknownCharacter));
    } else if (!FPDFFont_GetIsEmbedded(text_.font(index)) && !isControl(code) && !isSpace(code)) {
      // A viewer that has the font may draw it.
      text_.change(index, kUnknownCharacter);
    } else if (!isSpace(code)) {
      const bool isGap = ink->width() > 0.1f && !isSpace(text_[index - 1]) && !isSpace(text_[index + 1]);
      text_.change(index, isGap ? u" " : u"");
    }
  }

  // Codes that no map explains are still right if the font happens to be in ASCII's order, as TeX's old ones are.
  void readUnmapped(const FontUse& use, std::span<const int> unmapped, bool isWholeFont) {
    if (!isWholeFont || !isInAsciiOrder(use, unmapped)) {
      doubtful_.insert(doubtful_.end(), unmapped.begin(), unmapped.end());
      return;
    }
    for (const int index : unmapped) {
      const char16_t code = text_[index];
      const bool isInWord = isLowerCase(text_[index + 1]) || isLowerCase(text_[index - 1]);
      if (!isControl(code)) {
        keptRaw_++;
      } else if (isInWord && !texLigature(code).empty() && isLigatureShaped(index)) {
        text_.change(index, texLigature(code));
      } else {
        doubtful_.push_back(index);
      }
    }
  }

  // It stands on the baseline, in the same font as a letter beside it. TeX's Greek letters have the same codes.
  bool isLigatureShaped(int index) const {
    const Box ink = text_.shape(index);
    const int letter = isLowerCase(text_[index + 1]) ? index + 1 : index - 1;
    return ink.top > 0.75f * ink.width() && text_.font(letter) == text_.font(index);
  }

  bool isInAsciiOrder(const FontUse& use, std::span<const int> unmapped) const {
    // Its boxes have no known scale, and need not follow its ink. If it is in another order, its controls will show it.
    if (use.isType3) return true;
    std::bitset<0x80> seen;
    size_t ascii = 0, misfits = 0;
    bool hasDigits = false, hasEvidence = false;
    for (const int index : unmapped) {
      const char16_t code = text_[index];
      if (!isBetween(code, ' ', '~')) continue;
      ascii++;
      if (seen[code]) continue;
      seen[code] = true;
      const std::optional<Box> ink = chars_.inkShape(index);
      const bool fits = !ink || canBeAscii(code, *ink);
      misfits += !fits;
      // Any digit or capital has the shape of any other, so a number needs more to vouch for it.
      hasDigits |= isDigit(code);
      hasEvidence |= fits && (isLowerCase(code) || isAnyOf(code, u" .,"));
    }
    return (hasEvidence || !hasDigits) && ascii * 3 > unmapped.size() * 2 && misfits <= kMaxMisfitShare * seen.count();
  }

  const CharList& chars_;
  Respelling text_;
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

#include "text/symbol_fonts.h"

#include <span>
#include <string>

#include "text/characters.h"

namespace pincer {
namespace {

// The characters for the codes from `first` on. A space leaves its code unknown.
struct Range {
  unsigned char first;
  std::u16string_view characters;
};

constexpr Range kSymbol[] = {
    {0x21, u"!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"},
    {0xa0, u"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"},
    {0xe0, u"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"},
};
constexpr Range kZapfDingbats[] = {
    {0x21, u"✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿"},
    {0x60, u"❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞"},
    {0xa1, u"❡❢❣❤❥❦❧♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿➀➁➂➃➄➅➆➇➈➉➊➋➌➍➎➏➐➑➒➓➔→↔↕➘➙➚➛➜➝➞➟"},
    {0xe0, u"➠➡➢➣➤➥➦➧➨➩➪➫➬➭➮➯ ➱➲➳➴➵➶➷➸➹➺➻➼➽➾"},
};
// Where Unicode has several near likenesses of a box, a tick or a bullet, these take the one that everybody knows.
constexpr Range kWingdings[] = {
    {0x21, u"✏✂✁    ☎✆✉✉"},
    {0x36, u"⌛⌨      ✇✍ ✌   ☜☞☝☟ ☺ ☹ ☠  ✈☼ ❄ ✞ ✠✡☪☯ ☸♈♉♊♋♌♍♎♏♐♑♒♓"},
    {0x6c, u"●❍■☐☐❑❒⬧⧫◆❖⬥☒ ⌘❀✿❝❞ ⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"},
    {0x9e, u"·•▪○○○◉◎❍▪☐ ✦★✶✴✹✵"},
    {0xd5, u"⌫⌦ ➢   ➲  ←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"},
    {0xfb, u"✗✓☒☑"},
};
constexpr Range kWingdings2[] = {
    {0x2a, u"☐"}, {0x4f, u"✗✓☒☑☒☒"}, {0x69, u"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"}, {0x96, u"••●○"}, {0xa0, u"▪▪■☐"},
};
constexpr Range kWingdings3[] = {
    {0x21, u"←→↑↓"}, {0x66, u"←→↑↓↖↗↙↘"}, {0x70, u"▲▼△▽◀▶◁▷"}, {0x7c, u"◀▶"}, {0x81, u"▲▼◀▶"}};
constexpr Range kWebdings[] = {{0x33, u"◀▶▲▼"}, {0x3c, u"■●"}, {0x61, u"✓ ☐   ■"}, {0x6e, u"●   ✗"}};
// Of TeX's fonts, only the glyphs whose names mean nothing to PDFium.
constexpr Range kTexItalic[] = {{0x0f, u"ϵ"}, {0x22, u"εϑϖϱςφ"}, {0x2c, u"↪"},
                                {0x3f, u"⋆"}, {0x5b, u"♭♮♯⌣⌢ℓ"}, {0x7e, u"\u20d7"}};
constexpr Range kTexSymbols[] = {
    {0x05, u"⋄ ∓ ⊖ ⊘⊙◯  ≍     ⪯⪰    ≪≫≺≻"},
    {0x30, u"′  ∋△▽\u0338↦"},
    {0x3c, u"ℜℑ⊤"},
    {0x60, u"⊢⊣⌊⌋⌈⌉  ⟨⟩ ‖"},
    {0x74, u"⊔⊓⊑⊒"},
};
constexpr Range kTexAmsSymbols[] = {
    {0x03, u"□■"}, {0x26, u"≳     ≜ ≲"}, {0x36, u"⩽       ⩾"}, {0x58, u"✓   ∠∡∢"}, {0x7c, u"⊺"}};
constexpr Range kTexLargeSigns[] = {
    {0x00, u"()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐"},
    {0x40, u"⎝⎠⎜⎟⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫⋃⋂⊎⋀⋁∑∏∫⋃⋂⊎⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√⏐⏐‖↑↓⏜⏜⏝⏝⇑⇓"},
};

std::span<const Range> rangesOf(SymbolFont font) {
  constexpr std::span<const Range> kInOrder[] = {{},          kSymbol,        kZapfDingbats, kWingdings,
                                                 kWingdings2, kWingdings3,    kWebdings,     kTexItalic,
                                                 kTexSymbols, kTexAmsSymbols, kTexLargeSigns};
  return kInOrder[static_cast<int>(font)];
}

constexpr std::u16string_view kWindows1252 = u"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

}  // namespace

SymbolFont symbolFontNamed(std::string_view name) {
  if (name.size() > 7 && name[6] == '+') name.remove_prefix(7);
  using enum SymbolFont;
  static constexpr std::pair<std::string_view, SymbolFont> kPrefixes[] = {
      {"symbola", None},
      {"symbol", Symbol},
      {"standardsym", Symbol},
      {"zapfding", ZapfDingbats},
      {"itczapfding", ZapfDingbats},
      {"dingbats", ZapfDingbats},
      {"wingdings2", Wingdings2},
      {"wingdings3", Wingdings3},
      {"wingdings", Wingdings},
      {"webdings", Webdings},
      {"cmmi", TexItalic},
      {"cmsy", TexSymbols},
      {"msam", TexAmsSymbols},
      {"cmbsy", TexSymbols},
      {"cmex", TexLargeSigns},
      {"lmmathitalic", TexItalic},
      {"lmmathsymbols", TexSymbols},
      {"lmmathextension", TexLargeSigns},
  };
  std::string folded;
  for (const char letter : name.substr(0, 15)) {
    if (letter >= '0') folded += letter | 0x20;
  }
  for (const auto& [prefix, font] : kPrefixes) {
    if (folded[0] == prefix[0] && folded.starts_with(prefix)) return font;
  }
  return None;
}

char16_t symbolAt(SymbolFont font, unsigned char code) {
  for (const auto& [first, characters] : rangesOf(font)) {
    const size_t offset = code - first;
    if (offset < characters.size() && characters[offset] != ' ') return characters[offset];
  }
  return 0;
}

bool hasSymbol(SymbolFont font, char16_t character) {
  for (const Range& range : rangesOf(font)) {
    if (isAnyOf(character, range.characters)) return true;
  }
  return false;
}

char16_t fromWindows1252(char16_t code) {
  return isBetween(code, 0x80, 0x9f) && kWindows1252[code - 0x80] != ' ' ? kWindows1252[code - 0x80] : 0;
}

unsigned char toWindows1252(char16_t character) {
  if (character <= 0xff) return character;
  const size_t offset = kWindows1252.find(character);
  return offset == kWindows1252.npos ? 0 : 0x80 + offset;
}

std::u16string_view plainFormOf(char16_t code, char16_t before) {
  constexpr std::u16string_view kThai =
      u"\u0e10\u0e34\u0e35\u0e36\u0e37\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e0d\u0e31\u0e4d"
      u"\u0e47\u0e48\u0e49\u0e4a\u0e4b\u0e4c\u0e38\u0e39\u0e3a";
  const bool isAfterThai = isBetween(before, 0xe01, 0xe5b) || isBetween(before, 0xf700, 0xf71a);
  if (isBetween(code, 0xf700, 0xf71a) && isAfterThai) return kThai.substr(code - 0xf700, 1);
  if (isBetween(code, 0xf730, 0xf739)) return std::u16string_view(u"0123456789").substr(code - 0xf730, 1);
  if (isBetween(code, 0xf761, 0xf77a))
    return std::u16string_view(u"abcdefghijklmnopqrstuvwxyz").substr(code - 0xf761, 1);
  return u"";
}

}  // namespace pincer

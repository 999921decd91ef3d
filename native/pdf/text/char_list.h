#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pdf/handles.h"
#include "pdf/text/pdfium_text.h"
#include "text/glyph.h"

namespace pincer {

// PDFium's characters of a page, by its own indexes. They include some that it leaves out of the page's text.
class CharList {
 public:
  explicit CharList(FPDF_PAGE page);

  int size() const { return size_; }
  // One unit each. U+FFFE is left only where it means kLineEndHyphen, and 0 stands for a glyph with no character.
  std::u16string codes() const;
  char32_t fullCode(int index) const { return FPDFText_GetUnicode(handle_.get(), index); }
  // Its font does not say what it is, so its code is the font's own.
  bool isUnmapped(int index) const { return FPDFText_HasUnicodeMapError(handle_.get(), index) == 1; }
  bool isGenerated(int index) const { return FPDFText_IsGenerated(handle_.get(), index) != 0; }
  // Null for a space or a line break between two objects.
  FPDF_PAGEOBJECT object(int index) const { return FPDFText_GetTextObject(handle_.get(), index); }
  Style style(int index) const;
  Point origin(int index) const;
  // As wide as its advance and its ink, and as high as its font.
  Box box(int index) const;
  Box inkBox(int index) const;
  // In ems from its origin, as if upright. Slanted text has none, since the boxes are square to the page.
  std::optional<Box> inkShape(int index) const;

 private:
  OwnedTextPage handle_;
  int size_;
};

// The characters that one font draws.
struct FontUse {
  struct Run {
    int begin;
    int end;
  };

  FPDF_FONT font;
  std::string name;
  bool isType3;
  std::vector<Run> runs;
  std::vector<int> resumptions;  // Where an object follows a longer one in its run, after a space of PDFium's.
};

std::vector<FontUse> findFontUses(const CharList& chars);

// The mark by which the PDF says what this object and its fellows spell, in place of their glyphs' own characters.
FPDF_PAGEOBJECTMARK actualTextMark(FPDF_PAGEOBJECT object);

}  // namespace pincer

#pragma once

#include <map>

#include "pdf/text/char_list.h"

namespace pincer {

struct SpelledText {
  std::u16string text;
  std::vector<int> indexes;  // Of each unit in the CharList. Empty if they are the same.
  size_t unmappedChars = 0;  // Those that keep their font's own code.
  bool isGarbled = false;    // So much of it is raw codes that mean nothing, that they are left as they are.

  int indexAt(size_t position) const { return indexes.empty() ? static_cast<int>(position) : indexes[position]; }
};

// PDFium's codes for a page's characters, and the changes to be made to them. Indexes are those of the CharList.
class Respelling {
 public:
  explicit Respelling(const CharList& chars) : chars_(chars), codes_(chars.codes()) {}

  int size() const { return chars_.size(); }
  // Always the original. Past either end there is a line break.
  char16_t operator[](int index) const { return static_cast<size_t>(index) < codes_.size() ? codes_[index] : u'\n'; }
  FPDF_FONT font(int index) const { return FPDFTextObj_GetFont(chars_.object(index)); }
  // Empty if it is not known.
  Box shape(int index) const { return chars_.inkShape(index).value_or(Box{}); }
  bool isRaw(int index) const { return chars_.isUnmapped(index) && codes_[index] != kLineEndHyphen; }
  bool isActualText(int index) const { return actualTextMark(chars_.object(index)); }
  // Not if the PDF says what to read instead, nor if the glyph only stands in, as those of an OCR layer do.
  bool isReadByShape(int index) const;

  void change(int index, std::u16string_view text) { changes_[index] = text; }
  void change(int index, char16_t code) { changes_[index] = code; }
  bool isChanged(int index) const { return changes_.contains(index); }
  SpelledText apply() &&;

 private:
  const CharList& chars_;
  std::u16string codes_;
  std::map<int, std::u16string> changes_;
};

}  // namespace pincer

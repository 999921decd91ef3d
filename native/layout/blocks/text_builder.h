#pragma once

#include "layout/lines.h"

namespace pincer::layout {

struct TextSource {
  const Glyphs& glyphs;
  std::vector<const Link*> links;  // As findLinkedGlyphs gives them.
};

// Writes the text of one block or cell, with its marks and links.
class TextBuilder {
 public:
  explicit TextBuilder(const TextSource& source) : source_(source) {}

  // `separator` is written only between words, and not where it would break one.
  void add(const Word& word, std::u16string_view separator);
  void add(Words words, std::u16string_view separator);
  // Ends the line as it is, even in the middle of a word, and goes on after `space`.
  void breakLine(std::u16string_view space);
  MarkedText finish();

 private:
  void endHyphen();

  const TextSource& source_;
  MarkedText text_;
  const Word* last_ = nullptr;
};

}  // namespace pincer::layout

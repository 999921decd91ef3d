#pragma once

#include "layout/lines.h"

namespace pincer::layout {

struct TextSource {
  const Glyphs& glyphs;
  std::vector<const Link*> links;  // As findLinkedGlyphs gives them.
};

// Writes the text of one block or cell, with its marks for hidden text and links balanced.
class TextBuilder {
 public:
  explicit TextBuilder(const TextSource& source) : source_(source) {}

  // `separator` is written only between words, and not where it would break one.
  void add(const Word& word, std::u16string_view separator);
  void add(Words words, std::u16string_view separator);
  std::u16string finish();

 private:
  void endLink();
  void endHyphen();

  const TextSource& source_;
  std::u16string text_;
  const Word* last_ = nullptr;
  const Link* link_ = nullptr;
  bool hidden_ = false;
};

}  // namespace pincer::layout

// What people have added to a page: form values and comments. None of it is in the page's own text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/glyph.h"

namespace pincer {

struct FormField {
  const char* kind;
  Box box;
  bool hidden = false;
  std::u16string name = {};
  std::u16string tooltip = {};
  std::u16string caption = {};  // The printed words beside it, if it has no tooltip.
  std::vector<std::u16string> values = {};

  bool isButton() const { return kind == std::string_view("button"); }
};

struct Comment {
  const char* kind;
  Box box = {};
  bool hidden = false;
  std::u16string text = {};
  std::u16string author = {};
  std::vector<Box> marked = {};
  std::u16string quote = {};  // The printed words within `marked`.
  bool strikesOut = false;
  std::u16string typed = {};  // What a text box shows on the page.
};

struct Annotations {
  std::vector<FormField> fields;  // Only those that are filled or ticked.
  std::vector<Comment> comments;
  std::vector<Box> drawings;  // Stamps, ink and shapes, which only an image can show.
};

bool isBlank(std::u16string_view text);

// Whether addPrintedWords has anything to do.
bool needsPrintedWords(const Annotations& annotations);
// Fills in captions and quotes.
void addPrintedWords(Annotations& annotations, const Glyphs& glyphs);

}  // namespace pincer

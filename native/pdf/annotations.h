// What people have added to a page: form values and comments. None of it is in the page's own text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pdf/document.h"
#include "text/glyph.h"

namespace pincer {

struct FormField {
  const char* kind;
  std::u16string name;
  std::u16string tooltip;
  std::u16string caption;
  std::vector<std::u16string> values;
  bool hidden;
};

struct Comment {
  const char* kind;
  std::u16string text;
  std::u16string author;
  std::u16string quote;
  bool hidden;
};

struct Annotations {
  std::vector<FormField> fields;  // Only those that are filled or ticked.
  std::vector<Comment> comments;
  std::vector<Box> drawings;  // Stamps, ink and shapes, which only an image can show.
};

// `glyphs` is called only if some annotation needs the words around it.
Annotations readAnnotations(Document& document, FPDF_PAGE page, const std::function<const Glyphs&()>& glyphs);

}  // namespace pincer

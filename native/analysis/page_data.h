// A page as its source gives it, whether that is PDFium or OCR. Nothing in it refers back to the source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/annotations.h"
#include "analysis/marks/page_marks.h"
#include "analysis/scene.h"
#include "layout/page.h"
#include "text/glyph.h"

namespace pincer {

// Places are in the coordinates of text/geometry.h.
struct PageData {
  explicit PageData(Scene drawn) : scene(std::move(drawn)) {}

  Scene scene;
  int quarterTurns = 0;
  Glyphs glyphs;  // In reading order, with spaces and line breaks.
  // Stands in for `glyphs`, whose places take time to read, on a page where nothing needs them.
  std::optional<std::u16string> bareText;
  Annotations annotations;
  std::optional<marks::PageMarks> marks;  // From a source whose scene has the page's text in it.

  // For layout.
  std::vector<layout::Face> faces;  // One for each style of the glyphs.
  std::vector<layout::Link> links;

  // For measures.
  std::vector<bool> invisibleStyles;  // One for each style, or none: drawn without ink, as over a scan.
  size_t unmappedChars = 0;           // Characters whose font does not say what they are.
};

}  // namespace pincer

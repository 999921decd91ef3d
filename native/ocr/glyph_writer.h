// Gives read lines the form that PDFium gives a page's own text.
#pragma once

#include "layout/page.h"
#include "ocr/reading.h"

namespace pincer::ocr {

class GlyphWriter {
 public:
  // `lines` must outlive it.
  GlyphWriter(std::span<const ReadLine> lines, const Matrix& toPage);

  // Adds the lines in that order, with a face for each new style.
  void write(std::span<const size_t> order, Glyphs& glyphs, std::vector<layout::Face>& faces) const;
  Point middleOf(const Line& line) const;

 private:
  struct Type {
    float size;  // In pixels.
    bool bold;
  };

  void writeLine(size_t index, Glyphs& glyphs) const;

  std::span<const ReadLine> lines_;
  Matrix toPage_;
  std::vector<Type> types_;
};

// Whether the two stand side by side.
bool shareRow(const Line& a, const Line& b);

}  // namespace pincer::ocr

// The account of the ink. Rules, shades, frames, bullets, logos and figures are explained, and so is whatever
// analysis/marks/ has written into the text. Anything else among the text makes the page need an image.
#pragma once

#include <functional>

#include "analysis/ink/picture_content.h"
#include "analysis/marks/page_marks.h"

namespace pincer::ink {

// Looks at the pixels of an image, by its place in the scene.
using PictureTest = std::function<PictureContent(size_t item)>;

// What the account is drawn from, once the marks have been applied. Places are upright.
struct Evidence {
  const Scene& scene;
  const marks::PageMarks& marks;
  const marks::UprightPage& page;
  std::vector<Box> figures;
  bool hasCaption;  // The page calls something a figure.

  // Letterheads, running logos and footers keep to the margins.
  bool isInMargin(const Box& box) const;
  bool isInFigure(const Box& box) const;
  // Whether a mark that reached the text stands there.
  bool isWritten(const Box& box) const;
  // It is about as high as a letter and on a line of text, and is no bullet at its start.
  bool isSymbol(const Box& box) const;
};

// Overbars, fraction bars, lines through words and black blocks.
bool hasUnexplainedLines(const Evidence& evidence);
// Outlined words, handwriting, crossings-out and symbols.
bool hasUnexplainedShapes(const Evidence& evidence);
// Pictures of words, signatures and stamps.
bool hasUnexplainedPictures(const Evidence& evidence, const PictureTest& examine);

// `figures` are in the page's own coordinates.
bool hasUnexplainedInk(const Scene& scene, const marks::PageMarks& marks, const Annotations& annotations,
                       std::span<const Box> figures, bool hasCaption, const PictureTest& examine);

}  // namespace pincer::ink

// A page turned one way, with its lines found.
#pragma once

#include <functional>

#include "ocr/page/lines.h"
#include "ocr/page/slant.h"

namespace pincer::ocr {

// Dark type on a light ground, or the reverse.
struct Layer {
  Ink ink;
  Lines lines;
};

struct Sheet {
  int quarterTurns = 0;  // Clockwise.
  float skewRadians = 0;
  Matrix toPicture;
  std::vector<Layer> layers;
};

// Whether the blob with that middle and longer side belongs to text that need not be read.
using IsKnown = std::function<bool(Point middle, int size)>;

class SheetMaker {
 public:
  SheetMaker(Grey picture, int inch, IsKnown isKnown);

  bool linesRunDown() const { return slant_.runsDown; }
  Sheet make(int quarterTurns);

 private:
  Layer toLayer(Ink ink, bool isLight, const Grey& image, const Matrix& toPicture) const;

  Grey picture_;
  int inch_;
  IsKnown isKnown_;
  Slant slant_;
  std::optional<Ink> unturnedInk_;  // Found for the slant, and kept for a page that needs no turning.
};

}  // namespace pincer::ocr

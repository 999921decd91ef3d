#pragma once

#include <optional>
#include <vector>

#include "image/resample.h"
#include "pdf/canvas.h"
#include "pdf/document.h"
#include "pdf/page_objects.h"

namespace pincer {

// Where an image falls. `width`, `height` and `part` run along the image's own rows and columns.
struct Placement {
  uint32_t width, height;
  PixelBox part;
  PixelBox target;  // In the viewport.
  // The mirrors apply after the transposition.
  bool transposed, mirroredX, mirroredY;
};

// A large image, square to the page, such as a scan. PDFium spends much of such a page's time in a scalar stretcher, so
// this decodes the image and resamples it with vector code instead.
class Picture {
 public:
  // In drawing order. An image about which anything is not fully understood is not among them.
  static std::vector<Picture> findAll(Document& document, FPDF_PAGE page);

  // Its place among the page's objects.
  int index() const { return index_; }
  bool isOpaque() const { return deflatedMask_.empty(); }

  // None if it is better left to PDFium after all. The rest may be called only once this has given a placement.
  std::optional<Placement> prepare(const Viewport& viewport, uint32_t quarterTurns);
  // Grey or RGB.
  uint32_t channels() const { return deflatedChannels_ > 0 ? deflatedChannels_ : decodedRows().channels(); }
  // False if its data proved damaged. That spoils the canvas, and from then on it is left to PDFium.
  bool draw(const Placement& placement, const Canvas& canvas);

 private:
  Picture(FPDF_PAGE page, int index);
  bool isPlainlyDrawn();
  // Takes what it will need to be decoded from `room`.
  bool understand(const StreamIndex& streams, uint64_t& room);
  bool understandMask(const std::optional<StoredStream>& mask);
  bool hasSizeOf(const StoredStream& image) const;
  std::optional<Placement> place(const Viewport& viewport, uint32_t quarterTurns) const;
  bool decode();
  RowSource decodedRows() const;

  FPDF_PAGE page_;
  int index_;
  PageObject image_;
  Box clip_;
  unsigned width_ = 0;
  unsigned height_ = 0;
  bool isJpeg2000_ = false;
  bool isDamaged_ = false;
  std::string_view stored_;
  uint32_t deflatedChannels_ = 0;
  std::string_view deflatedMask_;
  OwnedBitmap bitmap_;
};

}  // namespace pincer

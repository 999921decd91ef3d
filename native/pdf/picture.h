#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/resample.h"
#include "pdf/document.h"
#include "pdf/page_objects.h"

namespace pincer {

// Pixels, and where in a viewport they belong.
struct Patch {
  Image image;
  PixelBox place;
};

// A large opaque image, square to the page, such as a scan. PDFium spends much of such a page's time in a scalar
// stretcher, so this decodes the image and resamples it with vector code instead.
class Picture {
 public:
  // In drawing order. An image about which anything is not fully understood is not among them.
  static std::vector<Picture> findAll(Document& document, FPDF_PAGE page);

  // Its place among the page's objects.
  int index() const { return index_; }
  // None if, at this size, it is better left to PDFium after all.
  std::optional<Patch> paint(const Viewport& viewport, uint32_t quarterTurns);

 private:
  struct Placement;

  Picture(FPDF_PAGE page, int index);
  bool isPlainlyDrawn();
  // Takes what it will need to be decoded from `room`.
  bool understand(const StreamIndex& streams, uint64_t& room);
  std::optional<Placement> place(const Viewport& viewport, uint32_t quarterTurns) const;
  std::optional<RowSource> decode();

  FPDF_PAGE page_;
  int index_;
  PageObject image_;
  Box clip_;
  unsigned width_ = 0;
  unsigned height_ = 0;
  bool isJpeg2000_ = false;
  std::string stored_;
  // Above 0 if the stored bytes are plain deflated samples, which need no help from PDFium.
  uint32_t deflatedChannels_ = 0;
  OwnedBitmap bitmap_;
};

}  // namespace pincer

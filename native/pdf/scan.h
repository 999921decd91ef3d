#pragma once

#include <memory>
#include <optional>
#include <string>

#include "image/resample.h"
#include "pdf/document.h"
#include "pdf/page_objects.h"

namespace pincer {

// A page that is one opaque image, square to the page. PDFium spends much of such a page's time in a scalar stretcher,
// so this decodes the image and resamples it with vector code instead.
class Scan {
 public:
  // Null for a page with anything else on it, or anything about the image that this does not fully understand.
  static std::unique_ptr<Scan> find(Document& document, FPDF_PAGE page);

  Scan(FPDF_PAGE page, const PageObject& image) : page_(page), image_(image) {}

  // On white. None if it is better left to PDFium after all.
  std::optional<Image> paint(const Viewport& viewport, uint32_t quarterTurns);

 private:
  struct Placement;

  bool understand(const StreamIndex& streams);
  std::optional<Placement> place(const Viewport& viewport, uint32_t quarterTurns) const;
  std::optional<RowSource> decode();

  FPDF_PAGE page_;
  PageObject image_;
  unsigned width_ = 0;
  unsigned height_ = 0;
  bool isJpeg2000_ = false;
  std::string stored_;
  // Above 0 if the stored bytes are plain deflated samples, which need no help from PDFium.
  uint32_t deflatedChannels_ = 0;
  OwnedBitmap bitmap_;
};

}  // namespace pincer

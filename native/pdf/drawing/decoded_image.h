#pragma once

#include "image/resample.h"
#include "pdf/drawing/image_store.h"
#include "pdf/handles.h"

namespace pincer {

// An image's pixels, by the quickest way that gives what PDFium would. Deflate and fax are decoded row by row each time
// that they are read. The rest are decoded once, and held.
class DecodedImage {
 public:
  // `handle` is null for a soft mask, which is no object of the page.
  DecodedImage(ImageStore& store, const StoredImage& stored, FPDF_PAGEOBJECT handle);

  const StoredImage& stored() const { return stored_; }
  // At most what decode() will hold.
  uint64_t heldBytes() const;
  // False if it cannot be. What follows may be called only once this has succeeded.
  bool decode();

  bool isGrey() const { return bytesPerPixel() == 1; }
  std::unique_ptr<SampleRows> open() const;
  // `rows` come from open(), and must outlive the result.
  RowSource describe(SampleRows& rows) const;

 private:
  bool isStreamed() const { return colours_ && stored_.codec != Codec::Jpeg; }
  uint32_t bytesPerPixel() const;

  const ObjectIndex& objects_;
  const StoredImage& stored_;
  FPDF_PAGEOBJECT handle_;
  const ColourMap* colours_ = nullptr;  // Null if PDFium decodes it.
  std::optional<Image> jpeg_;
  OwnedBitmap bitmap_;
  bool isTried_ = false;
};

}  // namespace pincer

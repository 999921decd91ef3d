#include "pdf/drawing/decoded_image.h"

#include <utility>

#include "image/decode/fax_rows.h"
#include "image/decode/inflated_rows.h"
#include "image/jpeg.h"
#include "pdf/drawing/scratch_image.h"

namespace pincer {

DecodedImage::DecodedImage(ImageStore& store, const StoredImage& stored, FPDF_PAGEOBJECT handle)
    : objects_(store.objects()), stored_(stored), handle_(handle) {
  if (stored.codec != Codec::Jpeg2000 && stored.codec != Codec::Other) colours_ = store.coloursOf(stored.samples);
}

uint64_t DecodedImage::heldBytes() const {
  const bool isPlainGrey = stored_.samples.isStencil || stored_.samples.colourSpace == "/DeviceGray";
  return isStreamed() ? 0 : uint64_t{stored_.width} * stored_.height * (isPlainGrey ? 1 : 3);
}

bool DecodedImage::decode() {
  if (!isStreamed() && !std::exchange(isTried_, true)) {
    if (colours_) jpeg_ = readJpeg(stored_.data, stored_.width, stored_.height, stored_.samples.components);
    if (!jpeg_)
      bitmap_ = handle_ ? decodeImage(handle_) : decodeScratchImage(objects_, stored_.dictionary, stored_.data);
  }
  return isStreamed() || jpeg_ || bitmap_;
}

uint32_t DecodedImage::bytesPerPixel() const {
  return bitmap_ ? pixelsOf(bitmap_.get()).channels : colours_->bytesPerPixel();
}

std::unique_ptr<SampleRows> DecodedImage::open() const {
  const auto held = [](const PixelView& pixels) { return std::make_unique<HeldRows>(pixels.data, pixels.stride); };
  if (bitmap_) return held(pixelsOf(bitmap_.get()));
  std::unique_ptr<SampleRows> samples;
  if (jpeg_) {
    samples = held(jpeg_->view());
  } else if (stored_.codec == Codec::Fax) {
    samples = std::make_unique<FaxRows>(stored_.data, stored_.width, stored_.isBlackOne);
  } else {
    const uint32_t rowBits = stored_.width * stored_.samples.components * stored_.samples.bits;
    samples = std::make_unique<InflatedRows>(stored_.data, (rowBits + 7) / 8, stored_.height);
  }
  return colours_->apply(std::move(samples), stored_.width);
}

RowSource DecodedImage::describe(SampleRows& rows) const {
  // PDFium goes by a JPEG's own size where its dictionary is wrong.
  const PixelView size = bitmap_ ? pixelsOf(bitmap_.get()) : PixelView{nullptr, stored_.width, stored_.height, 0, 0};
  return {size.width, size.height, bytesPerPixel(), bitmap_ != nullptr, [&rows](uint32_t y) { return rows.row(y); }};
}

}  // namespace pincer

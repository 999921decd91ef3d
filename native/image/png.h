#pragma once

#include <span>

#include "image/pixels.h"

namespace pincer {

// The pixels must outlive the encoder.
class PngEncoder {
 public:
  // With `compress`, channels that carry nothing are dropped. Without, the file is plain RGBA in stored blocks.
  // A `rowOrder` lists the rows of `pixels` that make up the image.
  PngEncoder(const PixelView& pixels, bool compress, std::span<const uint32_t> rowOrder = {});

  size_t maxBytes() const;
  // `out` holds at least maxBytes(). Returns the length of the file.
  size_t write(std::span<uint8_t> out) const;

 private:
  size_t pitch() const { return size_t{pixels_.width} * channels_ + 1; }
  void putRow(uint32_t y, uint8_t* out) const;
  uint8_t* putStored(uint8_t* out) const;
  uint8_t* putDeflated(uint8_t* out) const;

  PixelView pixels_;
  std::span<const uint32_t> rowOrder_;
  uint32_t height_;
  bool compress_;
  uint32_t channels_;
};

}  // namespace pincer

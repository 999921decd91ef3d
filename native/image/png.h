#pragma once

#include <span>

#include "image/pixels.h"

namespace pincer {

// The pixels must outlive the encoder.
class PngEncoder {
 public:
  // With `compress`, channels that carry nothing are dropped. Without, the file is plain RGBA in stored blocks.
  PngEncoder(const PixelView& pixels, bool compress);

  size_t maxBytes() const;
  // `out` holds at least maxBytes(). Returns the length of the file.
  size_t write(std::span<uint8_t> out) const;

 private:
  size_t pitch() const { return size_t{pixels_.width} * channels_ + 1; }
  uint8_t* putStored(uint8_t* out) const;
  uint8_t* putDeflated(uint8_t* out) const;

  PixelView pixels_;
  bool compress_;
  uint32_t channels_;
};

}  // namespace pincer

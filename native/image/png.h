#pragma once

#include <memory>
#include <span>

#include "image/pixels.h"

namespace pincer {

// Takes a copy of RGBA pixels when made, so that the slow part, write(), may run later or on another thread.
class PngEncoder {
 public:
  // With `compress`, channels that carry nothing are dropped. Without, the file is plain RGBA in stored blocks.
  PngEncoder(const PixelView& rgba, bool compress);

  size_t maxBytes() const;
  // `out` holds at least maxBytes(). Returns the length of the file.
  size_t write(std::span<uint8_t> out) const;

 private:
  uint32_t width_;
  uint32_t height_;
  bool compress_;
  uint32_t channels_;
  size_t size_;
  std::unique_ptr<uint8_t[]> scanlines_;
};

}  // namespace pincer

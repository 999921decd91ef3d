#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

// Compiles a pixel loop for AVX2 as well, and chooses when the program starts. Only glibc's loader can.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(PINCER_SANITIZED)
#define PINCER_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define PINCER_VECTORIZED
#endif

namespace pincer {

// Room after a buffer, so that three-byte pixels can be moved four bytes at a time.
inline constexpr size_t kSlackBytes = 4;

// Borrowed rows of 8-bit samples, top first: grey, RGB or RGBA.
struct PixelView {
  const uint8_t* data;
  uint32_t width;
  uint32_t height;
  size_t stride;
  uint32_t channels;

  const uint8_t* row(uint32_t y) const { return data + y * stride; }
};

class Image {
 public:
  // The pixels start out undefined.
  Image(uint32_t width, uint32_t height, uint32_t channels)
      : bytes_(std::make_unique_for_overwrite<uint8_t[]>(size_t{width} * height * channels + kSlackBytes)),
        view_{bytes_.get(), width, height, size_t{width} * channels, channels} {}

  const PixelView& view() const { return view_; }
  uint8_t* row(uint32_t y) { return &bytes_[y * view_.stride]; }
  size_t size() const { return view_.stride * view_.height; }

 private:
  std::unique_ptr<uint8_t[]> bytes_;
  PixelView view_;
};

struct PixelBox {
  uint32_t left;
  uint32_t top;
  uint32_t right;
  uint32_t bottom;

  uint32_t width() const { return right - left; }
  uint32_t height() const { return bottom - top; }
};

// Part of a page that is drawn at pageWidth x pageHeight pixels.
struct Viewport {
  uint32_t pageWidth;
  uint32_t pageHeight;
  PixelBox part;

  static Viewport whole(uint32_t width, uint32_t height) { return {width, height, {0, 0, width, height}}; }
  uint32_t width() const { return part.width(); }
  uint32_t height() const { return part.height(); }
  size_t rgbaBytes() const { return size_t{width()} * height() * 4; }
};

}  // namespace pincer

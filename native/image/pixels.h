#pragma once

#include <cstddef>
#include <cstdint>

// Compiles a pixel loop for AVX2 as well, and chooses when the program starts.
#if defined(__x86_64__) && defined(__linux__) && !defined(PINCER_SANITIZED)
#define PINCER_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define PINCER_VECTORIZED
#endif

namespace pincer {

// Borrowed rows of 8-bit samples, top first.
struct PixelView {
  const uint8_t* data;
  uint32_t width;
  uint32_t height;
  size_t stride;
  uint32_t channels;

  const uint8_t* row(uint32_t y) const { return data + y * stride; }
};

struct PixelBox {
  uint32_t left;
  uint32_t top;
  uint32_t right;
  uint32_t bottom;
};

}  // namespace pincer

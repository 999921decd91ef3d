#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "image/decode/rgb_profile.h"
#include "image/decode/sample_rows.h"

namespace pincer {

// From an image's samples to grey or RGB.
class ColourMap {
 public:
  // For one sample a pixel, of 1, 2, 4 or 8 bits. `rgb` holds three bytes for each value that it can have.
  ColourMap(uint32_t bits, std::span<const uint8_t> rgb);
  // For three samples of 8 bits, which are sRGB already unless there is a profile.
  explicit ColourMap(const std::optional<RgbProfile>& profile);

  // Of the result: 1 for grey, and 3 or 4 for RGB.
  uint32_t bytesPerPixel() const { return bytesPerPixel_; }
  // The map must outlive the result.
  std::unique_ptr<SampleRows> apply(std::unique_ptr<SampleRows> samples, uint32_t width) const;
  // `out` has room for the pixels of a whole last byte.
  void convert(const uint8_t* samples, uint32_t width, uint8_t* out) const;

 private:
  uint32_t bitsPerPixel_;
  uint32_t bytesPerPixel_;
  // The pixels for each byte of samples. Empty if they need no palette.
  std::vector<uint8_t> pixelsByByte_;
  std::unique_ptr<RgbProfile> profile_;
};

}  // namespace pincer

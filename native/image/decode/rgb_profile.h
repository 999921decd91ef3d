#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace pincer {

// An ICC profile of the usual kind for RGB, three tone curves and a matrix, as a conversion to sRGB.
class RgbProfile {
 public:
  // None if it lacks those parts. It may have others that overrule them, so check what it gives before trusting it.
  static std::optional<RgbProfile> read(std::string_view profile);

  // Three bytes a pixel become four, of which the last means nothing.
  void convert(const uint8_t* in, size_t count, uint8_t* out) const;

 private:
  // What each level of each channel adds to sRGB's linear red, green and blue.
  std::array<std::array<std::array<int32_t, 4>, 256>, 3> shares_;
};

}  // namespace pincer

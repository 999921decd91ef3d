#include "image/decode/colour_map.h"

#include <cstring>

#include "image/channels.h"

namespace pincer {
namespace {

class MappedRows final : public SampleRows {
 public:
  MappedRows(std::unique_ptr<SampleRows> samples, const ColourMap& map, uint32_t width)
      : samples_(std::move(samples)), map_(map), width_(width), rows_(width + 8, 2, map.bytesPerPixel()) {}

  const uint8_t* row(uint32_t y) override {
    if (held_[y % 2] != y) map_.convert(samples_->row(y), width_, rows_.row(y % 2));
    held_[y % 2] = y;
    return rows_.row(y % 2);
  }
  bool failed() const override { return samples_->failed(); }

 private:
  std::unique_ptr<SampleRows> samples_;
  const ColourMap& map_;
  uint32_t width_;
  Image rows_;
  uint32_t held_[2] = {UINT32_MAX, UINT32_MAX};
};

template <size_t size>
void expand(const uint8_t* __restrict bytes, size_t count, const uint8_t* __restrict table, uint8_t* __restrict out) {
  for (size_t index = 0; index < count; index++) std::memcpy(out + index * size, table + bytes[index] * size, size);
}

}  // namespace

ColourMap::ColourMap(uint32_t bits, std::span<const uint8_t> rgb)
    : bitsPerPixel_(bits), bytesPerPixel_(neededChannels({rgb.data(), 1u << bits, 1, rgb.size(), 3}) == 1 ? 1 : 4) {
  bool isIdentity = bits == 8 && bytesPerPixel_ == 1;
  for (uint32_t byte = 0; byte < 256; byte++) {
    for (uint32_t end = bits; end <= 8; end += bits) {
      const uint8_t* colour = &rgb[(byte >> (8 - end)) % (1 << bits) * 3];
      for (uint32_t channel = 0; channel < bytesPerPixel_; channel++) pixelsByByte_.push_back(colour[channel % 3]);
      isIdentity &= *colour == byte;
    }
  }
  if (isIdentity) pixelsByByte_.clear();
}

ColourMap::ColourMap(const std::optional<RgbProfile>& profile)
    : bitsPerPixel_(24),
      bytesPerPixel_(profile ? 4 : 3),
      profile_(profile ? std::make_unique<RgbProfile>(*profile) : nullptr) {}

std::unique_ptr<SampleRows> ColourMap::apply(std::unique_ptr<SampleRows> samples, uint32_t width) const {
  if (!profile_ && pixelsByByte_.empty()) return samples;
  return std::make_unique<MappedRows>(std::move(samples), *this, width);
}

void ColourMap::convert(const uint8_t* samples, uint32_t width, uint8_t* out) const {
  const size_t count = (size_t{width} * bitsPerPixel_ + 7) / 8;
  if (profile_) return profile_->convert(samples, width, out);
  switch (pixelsByByte_.size() / 256) {
    case 1:
      return expand<1>(samples, count, pixelsByByte_.data(), out);
    case 2:
      return expand<2>(samples, count, pixelsByByte_.data(), out);
    case 4:
      return expand<4>(samples, count, pixelsByByte_.data(), out);
    case 8:
      return expand<8>(samples, count, pixelsByByte_.data(), out);
    case 16:
      return expand<16>(samples, count, pixelsByByte_.data(), out);
    case 32:
      return expand<32>(samples, count, pixelsByByte_.data(), out);
    default:
      std::memcpy(out, samples, count);
  }
}

}  // namespace pincer

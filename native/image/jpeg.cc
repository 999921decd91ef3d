#include "image/jpeg.h"

#include <turbojpeg.h>

#include <memory>

#include "image/channels.h"

namespace pincer {
namespace {

// Below the last, ringing starts to blur small digits.
constexpr int kQualities[] = {90, 80, 70, 60};
// From this quality up, colour keeps its full resolution, which thin coloured lines and text need.
constexpr int kMinFullColourQuality = 80;

int formatOf(const PixelView& pixels) {
  return pixels.channels == 1 ? TJPF_GRAY : (pixels.channels == 3 ? TJPF_RGB : TJPF_RGBX);
}

}  // namespace

size_t writeJpeg(const PixelView& pixels, size_t maxBytes, std::span<uint8_t> out) {
  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
  if (!encoder || tjBufSize(pixels.width, pixels.height, TJSAMP_444) > out.size()) return 0;
  const bool isGrey = neededChannels(pixels) == 1;
  unsigned long length = 0;
  for (const int quality : kQualities) {
    const int sampling = isGrey ? TJSAMP_GRAY : (quality >= kMinFullColourQuality ? TJSAMP_444 : TJSAMP_420);
    uint8_t* buffer = out.data();
    length = out.size();
    if (tjCompress2(encoder.get(), pixels.data, pixels.width, pixels.stride, pixels.height, formatOf(pixels), &buffer,
                    &length, sampling, quality, TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT) != 0) {
      return 0;
    }
    if (length <= maxBytes) break;
  }
  return length;
}

}  // namespace pincer

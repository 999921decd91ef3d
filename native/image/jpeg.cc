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

using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

// PDFium goes by Adobe's marker alone, where libjpeg lets a JFIF marker overrule it.
bool isMarkedUntransformed(std::string_view data) {
  constexpr size_t kNameOffset = 4;
  constexpr size_t kTransformOffset = 15;
  for (size_t at = 0; (at = data.find("\xff\xee", at)) != data.npos && at + kTransformOffset < data.size(); at++) {
    if (data.substr(at + kNameOffset).starts_with("Adobe") && data[at + kTransformOffset] != 1) return true;
  }
  return false;
}

int formatOf(const PixelView& pixels) {
  return pixels.channels == 1 ? TJPF_GRAY : (pixels.channels == 3 ? TJPF_RGB : TJPF_RGBX);
}

}  // namespace

size_t writeJpeg(const PixelView& pixels, size_t maxBytes, std::span<uint8_t> out) {
  const Codec encoder(tjInitCompress(), tjDestroy);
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

std::optional<Image> readJpeg(std::string_view data, uint32_t width, uint32_t height, uint32_t channels) {
  const Codec decoder(tjInitDecompress(), tjDestroy);
  const auto* bytes = reinterpret_cast<const uint8_t*>(data.data());
  const auto size = static_cast<unsigned long>(data.size());
  int ownWidth = 0, ownHeight = 0, sampling = 0, space = 0;
  if (!decoder || tjDecompressHeader3(decoder.get(), bytes, size, &ownWidth, &ownHeight, &sampling, &space) != 0)
    return {};
  const bool isExpected = channels == 1 ? space == TJCS_GRAY : space == TJCS_YCbCr && !isMarkedUntransformed(data);
  if (!isExpected || uint32_t(ownWidth) != width || uint32_t(ownHeight) != height) return {};
  Image image(width, height, channels);
  if (tjDecompress2(decoder.get(), bytes, size, image.row(0), ownWidth, 0, ownHeight, formatOf(image.view()),
                    TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING) != 0) {
    return {};
  }
  return image;
}

}  // namespace pincer

#include "pdf/drawing/swatch.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "pdf/drawing/scratch_image.h"
#include "pdf/file/stream_data.h"
#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// Closer together near black, where tone curves differ most. The swatch has each mixture of them, and then every grey.
constexpr uint8_t kSwatchLevels[] = {0, 12, 32, 64, 110, 160, 210, 255};
// In levels of 255.
constexpr int kMaxColourError = 1;

std::vector<uint8_t> everyValue(uint32_t bits) {
  std::vector<uint8_t> samples(((bits << bits) + 7) / 8);
  for (uint32_t value = 0; value < 1u << bits; value++)
    samples[value * bits / 8] |= value << (8 - bits - value * bits % 8);
  return samples;
}

std::vector<uint8_t> manyColours() {
  std::vector<uint8_t> samples;
  for (const uint8_t red : kSwatchLevels) {
    for (const uint8_t green : kSwatchLevels) {
      for (const uint8_t blue : kSwatchLevels) samples.insert(samples.end(), {red, green, blue});
    }
  }
  for (int grey = 0; grey < 256; grey++) samples.insert(samples.end(), 3, static_cast<uint8_t>(grey));
  return samples;
}

// Empty unless ColourMap takes such samples.
std::vector<uint8_t> swatchOf(const SampleFormat& format) {
  if (format.components == 1 && format.bits <= 8 && std::has_single_bit(format.bits)) return everyValue(format.bits);
  return format.components == 3 && format.bits == 8 ? manyColours() : std::vector<uint8_t>{};
}

// The format's swatch, as RGB. Empty if it has none, or PDFium cannot convert it.
std::vector<uint8_t> convertByPdfium(const ObjectIndex& objects, const SampleFormat& format) {
  const auto samples = swatchOf(format);
  if (samples.empty()) return {};
  const auto width = static_cast<uint32_t>(format.components == 1 ? 1 << format.bits : samples.size() / 3);
  std::string dictionary = "<</Subtype/Image/Height 1/Width " + std::to_string(width) + "/BitsPerComponent " +
                           std::to_string(format.bits) + "/Length " + std::to_string(samples.size());
  dictionary.append(format.isStencil ? "/ImageMask true" : "/ColorSpace ").append(format.colourSpace);
  if (!format.decode.empty()) dictionary.append("/Decode ").append(format.decode);
  const OwnedBitmap bitmap =
      decodeScratchImage(objects, dictionary + ">>", {reinterpret_cast<const char*>(samples.data()), samples.size()});
  const PixelView pixels = bitmap ? pixelsOf(bitmap.get()) : PixelView{};
  std::vector<uint8_t> rgb;
  for (uint32_t x = 0; x < width && pixels.width == width; x++) {
    for (const uint32_t channel : {2, 1, 0})
      rgb.push_back(pixels.data[x * pixels.channels + channel % pixels.channels]);
  }
  return rgb;
}

bool areAlike(const std::vector<uint8_t>& some, const std::vector<uint8_t>& others) {
  return !some.empty() &&
         std::ranges::equal(some, others, [](int one, int other) { return std::abs(one - other) <= kMaxColourError; });
}

std::vector<uint8_t> convertByMap(const ColourMap& map) {
  const auto samples = manyColours();
  const auto width = static_cast<uint32_t>(samples.size() / 3);
  std::vector<uint8_t> pixels(width * map.bytesPerPixel());
  map.convert(samples.data(), width, pixels.data());
  std::vector<uint8_t> rgb;
  for (size_t index = 0; index < samples.size(); index++)
    rgb.push_back(pixels[index / 3 * map.bytesPerPixel() + index % 3]);
  return rgb;
}

std::optional<RgbProfile> findProfile(const ObjectIndex& objects, std::string_view colourSpace) {
  const auto parts = elementsOf(colourSpace);
  const auto stream = parts.size() == 2 && parts[0] == "/ICCBased" ? objects.follow(parts[1]) : std::nullopt;
  std::string profile;
  if (stream && stream->data) decodeStream(objects.lookUp(stream->value, "/Filter"), *stream->data, &profile);
  return RgbProfile::read(profile);
}

}  // namespace

std::optional<ColourMap> learnColours(const ObjectIndex& objects, const SampleFormat& format) {
  const auto expected = convertByPdfium(objects, format);
  if (expected.empty()) return {};
  if (format.components == 1) return ColourMap(format.bits, expected);
  if (areAlike(manyColours(), expected)) return ColourMap(std::nullopt);
  ColourMap profiled(findProfile(objects, format.colourSpace));
  return areAlike(convertByMap(profiled), expected) ? std::optional(std::move(profiled)) : std::nullopt;
}

bool isAlikeOnEveryPage(const ObjectIndex& objects, const SampleFormat& format) {
  if (!format.colourSpace.starts_with("/Device")) return true;
  const Features& features = objects.features();
  return std::ranges::all_of(format.components == 1 ? features.defaultGreys : features.defaultRgbs, [&](auto space) {
    SampleFormat replaced = format;
    replaced.colourSpace = space;
    return !space.empty() && areAlike(convertByPdfium(objects, format), convertByPdfium(objects, replaced));
  });
}

}  // namespace pincer

#include "pdf/drawing/stored_image.h"

#include <algorithm>

#include "pdf/file/tokens.h"

namespace pincer {
namespace {

constexpr uint32_t kMaxSide = 1 << 16;

// 0 for inks, which PDFium may overprint or convert otherwise within a group, and for anything unknown.
uint32_t countComponents(const ObjectIndex& objects, std::string_view space, bool isBase = false) {
  const auto object = objects.follow(space);
  const auto parts = elementsOf(object ? object->value : "");
  if (parts.empty()) return 0;
  const std::string_view family = parts[0];
  if (object->value.starts_with('[') && parts.size() < 2) return 0;
  if (family == "/DeviceGray" || family == "/CalGray") return 1;
  if (family == "/DeviceRGB" || family == "/CalRGB" || family == "/Lab") return 3;
  if (parts.size() < 2) return 0;
  if (family == "/Indexed") return !isBase && countComponents(objects, parts[1], true) > 0;
  const auto profile = family == "/ICCBased" ? objects.follow(parts[1]) : std::nullopt;
  return profile ? toNumber(objects.lookUp(profile->value, "/N")).value_or(0) : 0;
}

// Filters and their parameters may stand alone or in arrays.
std::vector<std::string_view> listOf(const ObjectIndex& objects, std::string_view dictionary, std::string_view key) {
  auto values = elementsOf(objects.lookUp(dictionary, key));
  for (std::string_view& value : values) {
    if (const auto object = objects.follow(value)) value = object->value;
  }
  return values;
}

// Any parameter that is not known to change nothing leaves the decoding to PDFium.
void chooseCodec(const ObjectIndex& objects, StoredImage& image) {
  const auto filters = listOf(objects, image.dictionary, "/Filter");
  const auto allParameters = listOf(objects, image.dictionary, "/DecodeParms");
  const std::string_view parameters = allParameters.empty() ? "null" : allParameters[0];
  if (!filters.empty() && filters.back() == "/JPXDecode") image.codec = Codec::Jpeg2000;
  if (filters.size() != 1 || !(parameters == "null" || parameters.starts_with("<<"))) return;
  if (parameters.find('#') != parameters.npos) return;

  const auto value = [&](std::string_view key, std::string_view otherwise) {
    const std::string_view given = objects.lookUp(parameters, key);
    return given.empty() ? otherwise : given;
  };
  const auto [space, decode, components, bits, isStencil] = image.samples;
  if (filters[0] == "/FlateDecode" && value("/Predictor", "1") == "1") image.codec = Codec::Deflate;
  if (filters[0] == "/DCTDecode" && bits == 8 && value("/ColorTransform", "1") == "1") image.codec = Codec::Jpeg;
  if (filters[0] == "/CCITTFaxDecode" && bits == 1 && components == 1 && value("/K", "0") == "-1") {
    const auto rows = toNumber(value("/Rows", "0"));
    const std::string_view blackIsOne = value("/BlackIs1", "false");
    image.isBlackOne = blackIsOne == "true";
    if (toNumber(value("/Columns", "1728")) == image.width && (rows == 0u || rows == image.height) &&
        (image.isBlackOne || blackIsOne == "false") && value("/EncodedByteAlign", "false") == "false" &&
        value("/EndOfLine", "false") == "false") {
      image.codec = Codec::Fax;
    }
  }
}

// An escape could hide a key.
bool isUnsupported(std::string_view key) {
  return key == "/Mask" || key == "/OC" || key == "/SMaskInData" || key.find('#') != key.npos;
}

}  // namespace

std::optional<StoredImage> readImage(const ObjectIndex& objects, const StoredObject& stream) {
  const auto entries = entriesOf(stream.value);
  if (!stream.data || std::ranges::any_of(entries, [](const auto& entry) { return isUnsupported(entry.first); }))
    return {};
  const auto value = [&](std::string_view key) { return objects.lookUp(stream.value, key); };
  const auto number = [&](std::string_view key) { return toNumber(value(key)).value_or(0); };
  StoredImage image{{}, stream.value, *stream.data};
  image.width = number("/Width");
  image.height = number("/Height");
  image.softMask = entryOf(stream.value, "/SMask");
  image.matte = value("/Matte");
  if (std::min(image.width, image.height) == 0 || std::max(image.width, image.height) > kMaxSide) return {};

  const std::string_view isStencil = value("/ImageMask");
  const std::string_view space = value("/ColorSpace");
  if (isStencil == "true") {
    image.samples = {"", value("/Decode"), 1, 1, true};
  } else if (isStencil.empty() || isStencil == "false") {
    image.samples = {space, value("/Decode"), countComponents(objects, space), number("/BitsPerComponent")};
  } else {
    return {};
  }
  chooseCodec(objects, image);
  if (image.samples.components == 0 && !(space.empty() && image.codec == Codec::Jpeg2000)) return {};
  return image;
}

}  // namespace pincer

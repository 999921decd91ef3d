#pragma once

#include <optional>
#include <string_view>

#include "pdf/file/object_index.h"

namespace pincer {

// What an image's samples mean. The views are the source text of its entries.
struct SampleFormat {
  std::string_view colourSpace;  // Empty for a stencil, and for JPEG 2000 that has its own.
  std::string_view decode;
  uint32_t components = 0;
  uint32_t bits = 0;
  bool isStencil = false;

  auto operator<=>(const SampleFormat&) const = default;
};

// PDFium decodes the last two.
enum class Codec { Deflate, Jpeg, Fax, Jpeg2000, Other };

// All that bears on the look of an image.
struct ImageFormat {
  uint32_t width = 0;
  uint32_t height = 0;
  SampleFormat samples;
  Codec codec = Codec::Other;
  bool isBlackOne = false;    // Of a fax.
  std::string_view softMask;  // A reference, or empty.
  std::string_view matte;     // Of a soft mask.

  bool operator==(const ImageFormat&) const = default;
};

struct StoredImage : ImageFormat {
  std::string_view dictionary;
  std::string_view data;
};

// None if it has anything that the scan path does not understand.
std::optional<StoredImage> readImage(const ObjectIndex& objects, const StoredObject& stream);

}  // namespace pincer

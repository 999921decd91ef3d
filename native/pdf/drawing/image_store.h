#pragma once

#include <map>

#include "image/decode/colour_map.h"
#include "pdf/drawing/stored_image.h"
#include "pdf/pdfium.h"

namespace pincer {

// A file's images, as its own bytes describe them. What it finds it keeps, since pages share images and colour spaces.
class ImageStore {
 public:
  // `file` must outlive this.
  explicit ImageStore(std::string_view file) : objects_(file) {}

  const ObjectIndex& objects() const { return objects_; }

  // Each of these is null at any doubt.
  const StoredImage* find(FPDF_PAGEOBJECT image);
  const StoredImage* findMask(const StoredImage& image);
  // A stencil's gives its opacity.
  const ColourMap* coloursOf(const SampleFormat& format);

 private:
  bool hasCertainColours(const StoredImage& image);

  ObjectIndex objects_;
  std::map<std::string_view, std::optional<StoredImage>> imagesByData_;
  std::map<std::string_view, std::optional<StoredImage>> masksByReference_;
  std::map<SampleFormat, std::optional<ColourMap>> colours_;
  std::map<SampleFormat, bool> certainColours_;
};

}  // namespace pincer

#include "pdf/drawing/image_store.h"

#include "pdf/drawing/scratch_image.h"
#include "pdf/drawing/swatch.h"

namespace pincer {
namespace {

template <typename Value>
const Value* pointerTo(const std::optional<Value>& value) {
  return value ? &*value : nullptr;
}

// As when two figures bring the same icon, each with its own mask and colour space.
bool areCopies(const ObjectIndex& objects, const StoredImage& one, const StoredImage& other) {
  const std::string file = writeScratchFile(objects, one.dictionary, {});
  return !file.empty() && file == writeScratchFile(objects, other.dictionary, {});
}

// Any of them may be the one on the page, so they must agree.
std::optional<StoredImage> readIdentical(const ObjectIndex& objects, const std::vector<StoredObject>& streams) {
  const auto first = readImage(objects, streams.front());
  for (const StoredObject& stream : streams) {
    if (!first || stream.value == first->dictionary) continue;
    const auto other = readImage(objects, stream);
    if (!other || (*other != *first && !areCopies(objects, *other, *first))) return {};
  }
  return first;
}

}  // namespace

// PDFium does not say which object an image is, so it is known by its data.
const StoredImage* ImageStore::find(FPDF_PAGEOBJECT image) {
  std::string data(FPDFImageObj_GetImageDataRaw(image, nullptr, 0), 0);
  FPDFImageObj_GetImageDataRaw(image, data.data(), data.size());
  auto known = imagesByData_.find(data);
  if (known == imagesByData_.end()) {
    const auto streams = objects_.imagesStoredAs(data);
    if (streams.empty()) return nullptr;
    known = imagesByData_.emplace(*streams.front().data, readIdentical(objects_, streams)).first;
  }
  unsigned width = 0, height = 0;
  FPDFImageObj_GetImagePixelSize(image, &width, &height);
  const StoredImage* stored = pointerTo(known->second);
  return stored && stored->width == width && stored->height == height && hasCertainColours(*stored) ? stored : nullptr;
}

bool ImageStore::hasCertainColours(const StoredImage& image) {
  const auto [entry, isNew] = certainColours_.try_emplace(image.samples);
  if (isNew) entry->second = isAlikeOnEveryPage(objects_, image.samples);
  return entry->second;
}

const StoredImage* ImageStore::findMask(const StoredImage& image) {
  const auto [entry, isNew] = masksByReference_.try_emplace(image.softMask);
  if (const auto stream = isNew ? objects_.follow(image.softMask) : std::nullopt) {
    const auto mask = readImage(objects_, *stream);
    if (mask && mask->samples.colourSpace == "/DeviceGray" && mask->softMask.empty()) entry->second = mask;
  }
  return pointerTo(entry->second);
}

const ColourMap* ImageStore::coloursOf(const SampleFormat& format) {
  const auto [entry, isNew] = colours_.try_emplace(format);
  if (isNew) entry->second = learnColours(objects_, format);
  return pointerTo(entry->second);
}

}  // namespace pincer

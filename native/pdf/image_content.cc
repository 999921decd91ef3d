#include "pdf/image_content.h"

#include "pdf/handles.h"

namespace pincer {
namespace {

// A page at 400 dpi.
constexpr uint64_t kMaxPixels = 16'000'000;
// Decoding fewer takes well under a millisecond.
constexpr uint64_t kMaxCheapPixels = 60'000;
// Plain paper compresses well, whatever the method.
constexpr float kMaxBytesPerPixel = 0.5f;

}  // namespace

ink::PictureContent examineImage(FPDF_PAGEOBJECT image) {
  unsigned width = 0, height = 0;
  FPDFImageObj_GetImagePixelSize(image, &width, &height);
  const uint64_t pixels = uint64_t{width} * height;
  const uint64_t bytes = FPDFImageObj_GetImageDataRaw(image, nullptr, 0);
  const bool isUncompressed = bytes == pixels || bytes == 3 * pixels;
  if (pixels > kMaxPixels || (pixels > kMaxCheapPixels && bytes > kMaxBytesPerPixel * pixels && !isUncompressed)) {
    return ink::PictureContent::Other;
  }
  const OwnedBitmap bitmap(FPDFImageObj_GetBitmap(image));
  if (!bitmap) return ink::PictureContent::Other;
  const int format = FPDFBitmap_GetFormat(bitmap.get());
  return ink::classifyPicture({static_cast<const uint8_t*>(FPDFBitmap_GetBuffer(bitmap.get())),
                               static_cast<uint32_t>(FPDFBitmap_GetWidth(bitmap.get())),
                               static_cast<uint32_t>(FPDFBitmap_GetHeight(bitmap.get())),
                               static_cast<size_t>(FPDFBitmap_GetStride(bitmap.get())),
                               format == FPDFBitmap_Gray  ? 1u
                               : format == FPDFBitmap_BGR ? 3u
                                                          : 4u});
}

}  // namespace pincer

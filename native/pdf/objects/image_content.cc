#include "pdf/objects/image_content.h"

#include "pdf/handles.h"

extern "C" FPDF_BITMAP FPDFImageObj_GetRenderedBitmap(FPDF_DOCUMENT, FPDF_PAGE, FPDF_PAGEOBJECT);

namespace pincer {
namespace {

// A page at 400 dpi.
constexpr uint64_t kMaxPixels = 16'000'000;
// Decoding fewer takes well under a millisecond.
constexpr uint64_t kMaxCheapPixels = 60'000;
// Plain paper compresses well, whatever the method.
constexpr float kMaxBytesPerPixel = 0.5f;

// It stands for brightness.
constexpr uint32_t kGreenChannel = 1;
constexpr uint32_t kAlphaChannel = 3;

ink::PictureContent classify(const OwnedBitmap& owned, uint32_t channel) {
  const FPDF_BITMAP bitmap = owned.get();
  if (!bitmap) return ink::PictureContent::Other;
  const int format = FPDFBitmap_GetFormat(bitmap);
  const uint32_t channels = format == FPDFBitmap_Gray ? 1 : format == FPDFBitmap_BGR ? 3 : 4;
  const PixelView pixels{
      static_cast<const uint8_t*>(FPDFBitmap_GetBuffer(bitmap)), static_cast<uint32_t>(FPDFBitmap_GetWidth(bitmap)),
      static_cast<uint32_t>(FPDFBitmap_GetHeight(bitmap)), static_cast<size_t>(FPDFBitmap_GetStride(bitmap)), channels};
  return ink::classifyPicture(pixels, std::min(channel, channels - 1));
}

}  // namespace

ink::PictureContent examineImage(FPDF_DOCUMENT document, FPDF_PAGE page, FPDF_PAGEOBJECT image) {
  unsigned width = 0, height = 0;
  FPDFImageObj_GetImagePixelSize(image, &width, &height);
  const uint64_t pixels = uint64_t{width} * height;
  const uint64_t bytes = FPDFImageObj_GetImageDataRaw(image, nullptr, 0);
  const bool isUncompressed = bytes == pixels || bytes == 3 * pixels;
  if (pixels > kMaxPixels || (pixels > kMaxCheapPixels && bytes > kMaxBytesPerPixel * pixels && !isUncompressed)) {
    return ink::PictureContent::Other;
  }
  const ink::PictureContent content = classify(OwnedBitmap(FPDFImageObj_GetBitmap(image)), kGreenChannel);
  if (content != ink::PictureContent::Blank) return content;
  // A signature on a clear background may be all in its mask.
  return classify(OwnedBitmap(FPDFImageObj_GetRenderedBitmap(document, page, image)), kAlphaChannel);
}

}  // namespace pincer

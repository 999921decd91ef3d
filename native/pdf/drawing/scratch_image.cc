// PDFium decodes only images that a page draws. So a soft mask, or a swatch of colours, is given a page of its own.
#include "pdf/drawing/scratch_image.h"

#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// An image's colour space, profile, palette and lengths. It also ends references that go in a circle.
constexpr uint32_t kMaxObjects = 24;

// It draws the object that follows its own four. PDFium makes the cross-reference table for itself.
constexpr std::string_view kPage =
    "%PDF-1.7\n"
    "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
    "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
    "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 1 1]/Contents 4 0 R/Resources<</XObject<</I 5 0 R>>>>>> endobj\n"
    "4 0 obj <</Length 5>> stream\n/I Do\nendstream endobj\n";
constexpr uint32_t kPageObjects = 4;

// Appends the object and all that it refers to, under new numbers from `last` + 1.
bool copy(const ObjectIndex& objects, const StoredObject& object, uint32_t& last, std::string& file) {
  if (last == kMaxObjects) return false;
  std::string text = std::to_string(++last) + " 0 obj";
  for (std::string_view rest = object.value, token; !(token = takeToken(rest)).empty();) {
    std::string_view ahead = rest;
    if (toNumber(token) && toNumber(takeToken(ahead)) && takeToken(ahead) == "R") {
      const auto target = objects.follow({token.data(), ahead.data()});
      text += ' ' + std::to_string(last + 1) + " 0 R";
      if (!target || !copy(objects, *target, last, file)) return false;
      rest = ahead;
    } else {
      text.append(" ").append(token);
    }
  }
  file += text;
  if (object.data) file.append(" stream\r\n").append(*object.data).append("\nendstream");
  file += " endobj\n";
  return true;
}

}  // namespace

std::string writeScratchFile(const ObjectIndex& objects, std::string_view dictionary, std::string_view data) {
  std::string file(kPage);
  uint32_t last = kPageObjects;
  if (!copy(objects, {dictionary, data}, last, file)) return {};
  return file += "trailer <</Root 1 0 R>>\n";
}

OwnedBitmap decodeScratchImage(const ObjectIndex& objects, std::string_view dictionary, std::string_view data) {
  const std::string file = writeScratchFile(objects, dictionary, data);
  if (file.empty()) return {};
  const OwnedDocument document(FPDF_LoadMemDocument64(file.data(), file.size(), nullptr));
  const OwnedPage page(FPDF_LoadPage(document.get(), 0));
  return decodeImage(FPDFPage_GetObject(page.get(), 0));
}

OwnedBitmap decodeImage(FPDF_PAGEOBJECT image) {
  OwnedBitmap bitmap(FPDFImageObj_GetBitmap(image));
  const int format = bitmap ? FPDFBitmap_GetFormat(bitmap.get()) : 0;
  if (format != FPDFBitmap_Gray && format != FPDFBitmap_BGR && format != FPDFBitmap_BGRx) bitmap.reset();
  return bitmap;
}

PixelView pixelsOf(FPDF_BITMAP bitmap) {
  const int format = FPDFBitmap_GetFormat(bitmap);
  return {static_cast<const uint8_t*>(FPDFBitmap_GetBuffer(bitmap)), static_cast<uint32_t>(FPDFBitmap_GetWidth(bitmap)),
          static_cast<uint32_t>(FPDFBitmap_GetHeight(bitmap)), static_cast<size_t>(FPDFBitmap_GetStride(bitmap)),
          format == FPDFBitmap_Gray ? 1u : (format == FPDFBitmap_BGR ? 3u : 4u)};
}

}  // namespace pincer

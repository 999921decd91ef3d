#include "pdf/scan.h"

#include <cmath>
#include <cstring>

#include "image/inflated_rows.h"

namespace pincer {
namespace {

// A 600 dpi page in black and white, or 400 dpi in colour. Beyond it PDFium decodes row by row, in less memory.
constexpr uint64_t kMostDecodedBytes = 96 << 20;
constexpr uint32_t kLongestSide = 1 << 16;
// From eight times the area, PDFium stops interpolating.
constexpr uint64_t kMostEnlargement = 7;

std::optional<PageObject> soleImage(FPDF_PAGE page) {
  std::optional<PageObject> image;
  for (int index = 0, count = FPDFPage_CountObjects(page); index < count; index++) {
    const FPDF_PAGEOBJECT object = FPDFPage_GetObject(page, index);
    if (FPDFTextObj_GetTextRenderMode(object) == FPDF_TEXTRENDERMODE_INVISIBLE) continue;
    if (image || FPDFPageObj_GetType(object) != FPDF_PAGEOBJ_IMAGE) return {};
    image = PageObject{object, FPDF_PAGEOBJ_IMAGE, {}};
  }
  return image;
}

// From the page's points to pixels, in PDFium's own steps, so that the image's edges round the same way.
Matrix displayMatrix(FPDF_PAGE page, const Viewport& viewport, uint32_t quarterTurns) {
  const Box box = visibleBox(page);
  const Matrix upright[] = {{1, 0, 0, 1, -box.left, -box.bottom},
                            {0, -1, 1, 0, -box.bottom, box.right},
                            {-1, 0, 0, -1, box.right, box.top},
                            {0, 1, -1, 0, box.top, -box.left}};
  const float width = viewport.pageWidth;
  const float height = viewport.pageHeight;
  const float pageWidth = FPDF_GetPageWidthF(page);
  const float pageHeight = FPDF_GetPageHeightF(page);
  const Matrix turned[] = {{width / pageWidth, 0, 0, -height / pageHeight, 0, height},
                           {0, height / pageWidth, width / pageHeight, 0, 0, 0},
                           {-width / pageWidth, 0, 0, height / pageHeight, width, 0},
                           {0, -height / pageWidth, -width / pageHeight, 0, width, height}};
  return upright[FPDFPage_GetRotation(page) & 3].then(turned[quarterTurns & 3]);
}

}  // namespace

// Where the image falls. `width`, `height` and `part` run along the image's own rows and columns.
struct Scan::Placement {
  uint32_t width, height;
  PixelBox part;
  PixelBox target;  // In the viewport.
  bool transposed, mirroredX, mirroredY;
};

std::unique_ptr<Scan> Scan::find(Document& document, FPDF_PAGE page) {
  const auto image = FPDFPage_GetAnnotCount(page) == 0 ? soleImage(page) : std::nullopt;
  if (!image || FPDFPageObj_HasTransparency(image->handle) || image->isInOptionalLayer()) return nullptr;
  // PDFium has already dropped a clip that cuts nothing off.
  if (FPDFClipPath_CountPaths(FPDFPageObj_GetClipPath(image->handle)) > 0) return nullptr;
  const StreamIndex* streams = document.streams();
  auto scan = std::make_unique<Scan>(page, *image);
  return streams && scan->understand(*streams) ? std::move(scan) : nullptr;
}

bool Scan::understand(const StreamIndex& streams) {
  FPDFImageObj_GetImagePixelSize(image_.handle, &width_, &height_);
  if (width_ == 0 || height_ == 0 || std::max(width_, height_) > kLongestSide) return false;
  stored_.resize(FPDFImageObj_GetImageDataRaw(image_.handle, nullptr, 0));
  FPDFImageObj_GetImageDataRaw(image_.handle, stored_.data(), stored_.size());
  const auto dictionary = streams.imageDictionary(stored_);
  if (!dictionary) return false;
  const auto has = [&](std::string_view text) { return dictionary->find(text) != dictionary->npos; };
  if (has("/SMask") || has("/Mask") || has("/ImageMasktrue") || has("/OC") || has("CMYK")) return false;
  if (has("/ImageMask") && !has("/ImageMaskfalse")) return false;

  isJpeg2000_ = has("/JPXDecode");
  const bool isOneImage = dictionary->find("/Width") == dictionary->rfind("/Width");
  const bool isDeflated = has("/Filter/FlateDecode") || has("/Filter[/FlateDecode]");
  const bool isEightBit = has("/BitsPerComponent8/") || has("/BitsPerComponent8>");
  if (isOneImage && isDeflated && isEightBit && !has("/Decode") && !has("/DP")) {
    deflatedChannels_ = has("/ColorSpace/DeviceGray") ? 1 : (has("/ColorSpace/DeviceRGB") ? 3 : 0);
  }
  const bool isGrey = has("/ColorSpace/DeviceGray");
  return deflatedChannels_ > 0 || uint64_t{width_} * height_ * (isGrey ? 1 : 3) <= kMostDecodedBytes;
}

std::optional<Scan::Placement> Scan::place(const Viewport& viewport, uint32_t quarterTurns) const {
  const Matrix matrix = image_.toPage().then(displayMatrix(page_, viewport, quarterTurns));
  const bool transposed = matrix.a == 0 && matrix.d == 0;
  const Box exact = matrix.apply(Box{0, 0, 1, 1});
  const Box whole{std::floor(exact.left), std::floor(exact.bottom), std::ceil(exact.right), std::ceil(exact.top)};
  const PixelBox& view = viewport.part;
  const Box shown =
      whole.clipped(Box::between({float(view.left), float(view.top)}, {float(view.right), float(view.bottom)}));
  const bool isSquare = transposed || (matrix.b == 0 && matrix.c == 0);
  if (!isSquare || !(shown.area() > 0) || !(whole.area() <= kMostEnlargement * width_ * height_)) return {};
  // PDFium can decode JPEG 2000 at half its size or less, which is quicker still.
  if (isJpeg2000_ && whole.area() * 4 <= float(width_) * height_) return {};
  if (std::max(whole.width(), whole.height()) > 1 << 20) return {};

  // An image's first row is at the top of its unit square.
  const bool mirroredX = transposed ? matrix.c > 0 : matrix.a < 0;
  const bool mirroredY = transposed ? matrix.b < 0 : matrix.d > 0;
  const auto pixel = [](float position) { return static_cast<uint32_t>(position); };
  const uint32_t x = pixel(mirroredX ? whole.right - shown.right : shown.left - whole.left);
  const uint32_t y = pixel(mirroredY ? whole.top - shown.top : shown.bottom - whole.bottom);
  const uint32_t width = pixel(shown.width());
  const uint32_t height = pixel(shown.height());
  const uint32_t left = pixel(shown.left) - view.left;
  const uint32_t top = pixel(shown.bottom) - view.top;
  return Placement{pixel(transposed ? whole.height() : whole.width()),
                   pixel(transposed ? whole.width() : whole.height()),
                   transposed ? PixelBox{y, x, y + height, x + width} : PixelBox{x, y, x + width, y + height},
                   {left, top, left + width, top + height},
                   transposed,
                   mirroredX,
                   mirroredY};
}

std::optional<RowSource> Scan::decode() {
  if (!bitmap_) bitmap_.reset(FPDFImageObj_GetBitmap(image_.handle));
  const int format = bitmap_ ? FPDFBitmap_GetFormat(bitmap_.get()) : 0;
  if (format != FPDFBitmap_Gray && format != FPDFBitmap_BGR && format != FPDFBitmap_BGRx) return {};
  const auto* data = static_cast<const uint8_t*>(FPDFBitmap_GetBuffer(bitmap_.get()));
  const size_t stride = FPDFBitmap_GetStride(bitmap_.get());
  return RowSource{static_cast<uint32_t>(FPDFBitmap_GetWidth(bitmap_.get())),
                   static_cast<uint32_t>(FPDFBitmap_GetHeight(bitmap_.get())),
                   format == FPDFBitmap_Gray ? 1u : (format == FPDFBitmap_BGR ? 3u : 4u), true,
                   [data, stride](uint32_t y) { return data + y * stride; }};
}

std::optional<Image> Scan::paint(const Viewport& viewport, uint32_t quarterTurns) {
  const auto placement = place(viewport, quarterTurns);
  if (!placement) return {};
  const auto& [width, height, part, target, transposed, mirroredX, mirroredY] = *placement;
  std::optional<InflatedRows> inflated;
  if (deflatedChannels_ > 0) inflated.emplace(stored_, width_ * deflatedChannels_, height_);
  const auto source =
      inflated ? RowSource{width_, height_, deflatedChannels_, false, [&](uint32_t y) { return inflated->row(y); }}
               : decode();
  if (!source) return {};

  const uint32_t channels = source->bytesPerPixel == 1 ? 1 : 3;
  Image image(viewport.width(), viewport.height(), channels);
  if (target.right - target.left < viewport.width() || target.bottom - target.top < viewport.height()) {
    std::memset(image.row(0), 0xff, image.size());
  }
  uint8_t* corner = image.row(target.top) + size_t{target.left} * channels;
  if (transposed || mirroredX || mirroredY) {
    Image straight(part.right - part.left, part.bottom - part.top, channels);
    resample(*source, width, height, part, straight.row(0), straight.view().stride);
    reorient(straight.view(), {transposed, mirroredX, mirroredY}, corner, image.view().stride);
  } else {
    resample(*source, width, height, part, corner, image.view().stride);
  }
  if (inflated && inflated->failed()) return {};
  return image;
}

}  // namespace pincer

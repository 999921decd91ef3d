#include "pdf/picture.h"

#include <cmath>

#include "image/channels.h"
#include "image/inflated_rows.h"

namespace pincer {
namespace {

// A 600 dpi page in black and white, or 400 dpi in colour. Beyond it PDFium decodes row by row, in less memory.
constexpr uint64_t kMaxDecodedBytes = 96 << 20;
// A smaller image costs PDFium under a millisecond.
constexpr uint64_t kMinPixels = 60'000;
// Each one splits the drawing of the page, and is kept decoded until the page is done.
constexpr size_t kMaxPictures = 6;
constexpr uint32_t kLongestSide = 1 << 16;
// From eight times the area, PDFium stops interpolating.
constexpr uint64_t kMaxEnlargement = 7;

bool isRectangle(FPDF_CLIPPATH clip, int path) {
  const int count = FPDFClipPath_CountPathSegments(clip, path);
  Point corners[5];
  if (count != 5) return false;
  for (int index = 0; index < count; index++) {
    const FPDF_PATHSEGMENT segment = FPDFClipPath_GetPathSegment(clip, path, index);
    FPDFPathSegment_GetPoint(segment, &corners[index].x, &corners[index].y);
    if (index > 0 && FPDFPathSegment_GetType(segment) != FPDF_SEGMENT_LINETO) return false;
  }
  const auto [a, b, c, d, e] = corners;
  const bool startsLevel = a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
  const bool startsUpright = a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y;
  return (startsLevel || startsUpright) && e.x == a.x && e.y == a.y;
}

Box outerPixels(const Box& box) {
  return {std::floor(box.left), std::floor(box.bottom), std::ceil(box.right), std::ceil(box.top)};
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

Picture::Picture(FPDF_PAGE page, int index)
    : page_(page), index_(index), image_{FPDFPage_GetObject(page, index), FPDF_PAGEOBJ_IMAGE, {}} {
  FPDFImageObj_GetImagePixelSize(image_.handle, &width_, &height_);
}

std::vector<Picture> Picture::findAll(Document& document, FPDF_PAGE page) {
  std::vector<Picture> pictures;
  uint64_t room = kMaxDecodedBytes;
  size_t tried = 0;
  for (int index = 0, count = FPDFPage_CountObjects(page); index < count && tried < kMaxPictures; index++) {
    const FPDF_PAGEOBJECT object = FPDFPage_GetObject(page, index);
    // PDFium does not say which objects are clipped by text.
    if (FPDFTextObj_GetTextRenderMode(object) > FPDF_TEXTRENDERMODE_INVISIBLE) break;
    if (FPDFPageObj_GetType(object) != FPDF_PAGEOBJ_IMAGE) continue;
    Picture picture(page, index);
    if (!picture.isPlainlyDrawn() || !document.streams()) continue;
    tried++;
    if (picture.understand(*document.streams(), room)) pictures.push_back(std::move(picture));
  }
  return pictures;
}

bool Picture::isPlainlyDrawn() {
  if (uint64_t{width_} * height_ < kMinPixels || std::max(width_, height_) > kLongestSide) return false;
  if (FPDFPageObj_HasTransparency(image_.handle) || image_.isInOptionalLayer()) return false;
  const FPDF_CLIPPATH clip = FPDFPageObj_GetClipPath(image_.handle);
  for (int path = 0, count = FPDFClipPath_CountPaths(clip); path < count; path++) {
    if (!isRectangle(clip, path)) return false;
  }
  clip_ = image_.clipBox(visibleBox(page_).grown(1));
  return clip_.area() > 0;
}

bool Picture::understand(const StreamIndex& streams, uint64_t& room) {
  std::string raw(FPDFImageObj_GetImageDataRaw(image_.handle, nullptr, 0), 0);
  FPDFImageObj_GetImageDataRaw(image_.handle, raw.data(), raw.size());
  const auto image = streams.imageStoredAs(raw);
  if (!image || image->has("/Mask") || image->has("/OC") || image->has("CMYK")) return false;
  if (image->has("/ImageMask true") || (image->has("/ImageMask") && !image->has("/ImageMask false"))) return false;
  isJpeg2000_ = image->has("/JPXDecode");
  // False of identical images whose dictionaries were joined, since any of them may be this one's.
  const bool isCertain = hasSizeOf(*image);
  if (image->has("/SMask") && (!isCertain || isJpeg2000_ || !understandMask(streams.imageAt(image->valueOf("/SMask")))))
    return false;

  stored_ = image->data.substr(0, raw.size());
  deflatedChannels_ = isCertain ? image->deflatedChannels() : 0;
  const uint64_t bytes =
      deflatedChannels_ > 0 ? 0 : uint64_t{width_} * height_ * (image->has("/ColorSpace/DeviceGray") ? 1 : 3);
  if (bytes > room) return false;
  room -= bytes;
  return true;
}

bool Picture::understandMask(const std::optional<StoredStream>& mask) {
  if (!mask || !hasSizeOf(*mask) || mask->deflatedChannels() != 1 || mask->has("/Matte") || mask->has("Mask"))
    return false;
  deflatedMask_ = mask->data;
  return !deflatedMask_.empty();
}

bool Picture::hasSizeOf(const StoredStream& image) const {
  return image.valueOf("/Width") == std::to_string(width_) && image.valueOf("/Height") == std::to_string(height_);
}

std::optional<Placement> Picture::place(const Viewport& viewport, uint32_t quarterTurns) const {
  const Matrix display = displayMatrix(page_, viewport, quarterTurns);
  const Matrix matrix = image_.toPage().then(display);
  const bool transposed = matrix.a == 0 && matrix.d == 0;
  const Box whole = outerPixels(matrix.apply(Box{0, 0, 1, 1}));
  const PixelBox& view = viewport.part;
  const Box shown =
      whole.clipped(outerPixels(display.apply(clip_)))
          .clipped(Box::between({float(view.left), float(view.top)}, {float(view.right), float(view.bottom)}));
  const bool isSquare = transposed || (matrix.b == 0 && matrix.c == 0);
  if (!isSquare || !(shown.area() > 0) || !(whole.area() <= kMaxEnlargement * width_ * height_)) return {};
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

std::optional<Placement> Picture::prepare(const Viewport& viewport, uint32_t quarterTurns) {
  const auto placement = place(viewport, quarterTurns);
  if (placement && !isDamaged_ && deflatedChannels_ == 0 && !bitmap_) isDamaged_ = !decode();
  return isDamaged_ ? std::nullopt : placement;
}

bool Picture::decode() {
  bitmap_.reset(FPDFImageObj_GetBitmap(image_.handle));
  const int format = bitmap_ ? FPDFBitmap_GetFormat(bitmap_.get()) : 0;
  if (format != FPDFBitmap_Gray && format != FPDFBitmap_BGR && format != FPDFBitmap_BGRx) bitmap_.reset();
  return bitmap_ != nullptr;
}

RowSource Picture::decodedRows() const {
  const int format = FPDFBitmap_GetFormat(bitmap_.get());
  const auto* data = static_cast<const uint8_t*>(FPDFBitmap_GetBuffer(bitmap_.get()));
  const size_t stride = FPDFBitmap_GetStride(bitmap_.get());
  return {static_cast<uint32_t>(FPDFBitmap_GetWidth(bitmap_.get())),
          static_cast<uint32_t>(FPDFBitmap_GetHeight(bitmap_.get())),
          format == FPDFBitmap_Gray ? 1u : (format == FPDFBitmap_BGR ? 3u : 4u), true,
          [data, stride](uint32_t y) { return data + y * stride; }};
}

bool Picture::draw(const Placement& placement, const Canvas& canvas) {
  const auto& [width, height, part, target, transposed, mirroredX, mirroredY] = placement;
  std::optional<InflatedRows> samples;
  std::optional<InflatedRows> mask;
  Resampler colours(bitmap_ ? decodedRows() : samples.emplace(stored_, width_, height_, deflatedChannels_).source(),
                    width, height, part);
  std::optional<Resampler> opacities;
  if (!isOpaque()) opacities.emplace(mask.emplace(deflatedMask_, width_, height_, 1).source(), width, height, part);

  const ptrdiff_t stride = ptrdiff_t{canvas.viewport.width()} * canvas.channels;
  const ptrdiff_t stepX = (mirroredX ? -1 : 1) * ptrdiff_t{canvas.channels};
  const ptrdiff_t stepY = mirroredY ? -stride : stride;
  uint8_t* corner = canvas.pixels + (mirroredY ? target.bottom - 1 : target.top) * stride +
                    size_t{mirroredX ? target.right - 1 : target.left} * canvas.channels;
  for (uint32_t y = 0; y < part.height() && !isDamaged_; y++) {
    overlayRow(colours.nextRow(), opacities ? opacities->nextRow().data : nullptr,
               corner + y * (transposed ? stepX : stepY), canvas.channels, transposed ? stepY : stepX);
    isDamaged_ = (samples && samples->failed()) || (mask && mask->failed());
  }
  return !isDamaged_;
}

}  // namespace pincer

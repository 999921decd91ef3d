#include "worker/render_task.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "image/ink.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "pdf/drawing/page_painter.h"

namespace pincer {
namespace {

// Ink is sought at half the planned size: fine enough to show a full stop, and a quarter of the pixels.
constexpr uint32_t kPreviewDivisor = 2;
constexpr uint32_t kPreviewMargin = 4;

// The inked part of the page, as sharp as the planned pixels allow. It is never less sharp than planned.
Viewport trim(PagePainter& painter, PageSize page, const RenderOptions& options) {
  if (options.quarterTurns % 2 == 1) std::swap(page.widthPoints, page.heightPoints);
  const Viewport planned = Viewport::whole(options.width, options.height);
  const uint32_t previewWidth = (options.width + kPreviewDivisor - 1) / kPreviewDivisor;
  const uint32_t previewHeight = (options.height + kPreviewDivisor - 1) / kPreviewDivisor;
  const Viewport preview = Viewport::whole(previewWidth, previewHeight);
  const auto ink = findInk(painter.paint(preview, Image(previewWidth, previewHeight, 4).row(0)));
  if (!ink) return planned;

  // As shares of the page.
  const double left = (ink->left - std::min(ink->left, kPreviewMargin)) / double(previewWidth);
  const double top = (ink->top - std::min(ink->top, kPreviewMargin)) / double(previewHeight);
  const double right = std::min(ink->right + kPreviewMargin, previewWidth) / double(previewWidth);
  const double bottom = std::min(ink->bottom + kPreviewMargin, previewHeight) / double(previewHeight);
  const double widthPoints = (right - left) * page.widthPoints;
  const double heightPoints = (bottom - top) * page.heightPoints;
  const double allowedPixels = double(options.width) * options.height;
  double scale = std::min({double(options.trimmedScale), std::sqrt(allowedPixels / (widthPoints * heightPoints)),
                           options.maxDimension / std::max(widthPoints, heightPoints)});
  for (;; scale *= 0.998) {
    const double width = std::max<double>(options.width, std::round(page.widthPoints * scale));
    const double height = std::max<double>(options.height, std::round(page.heightPoints * scale));
    const auto pixel = [](double position) { return static_cast<uint32_t>(position); };
    const Viewport viewport{
        pixel(width),
        pixel(height),
        {pixel(left * width), pixel(top * height), pixel(std::ceil(right * width)), pixel(std::ceil(bottom * height))}};
    const bool fits = double(viewport.width()) * viewport.height() <= allowedPixels &&
                      std::max(viewport.width(), viewport.height()) <= options.maxDimension;
    if (fits || (width == options.width && height == options.height)) return viewport;
  }
}

// The JPEG is made in the room after the PNG, and takes its place only if it is smaller. Returns 0 if it is not.
size_t replaceWithJpeg(const PixelView& pixels, size_t maxBytes, size_t pngBytes, std::span<uint8_t> data) {
  const size_t length = writeJpeg(pixels, maxBytes, data.subspan(pngBytes));
  if (length >= pngBytes) return 0;
  std::memcpy(data.data(), data.data() + pngBytes, length);
  return length;
}

void writeShown(const Viewport& viewport, JsonWriter& json) {
  json.key("shown").object([&] {
    json.field("x", viewport.part.left / double(viewport.pageWidth));
    json.field("y", viewport.part.top / double(viewport.pageHeight));
    json.field("width", viewport.width() / double(viewport.pageWidth));
    json.field("height", viewport.height() / double(viewport.pageHeight));
  });
}

}  // namespace

size_t renderPage(Document& document, int index, const RenderOptions& options, std::span<uint8_t> data,
                  JsonWriter& json) {
  const uint64_t pixelCount = uint64_t{options.width} * options.height;
  if (pixelCount == 0 || pixelCount > data.size() / 4)
    throw Failure(Status::PageFailed, "the image is too large to draw");
  PagePainter painter(document, index, options);
  const PixelBox part{options.left, options.top, options.left + options.width, options.top + options.height};
  const Viewport viewport = options.trimmedScale > 0 ? trim(painter, document.pageSize(index), options)
                                                     : Viewport{std::max(options.pageWidth, part.right),
                                                                std::max(options.pageHeight, part.bottom), part};
  size_t length = 0;
  size_t jpegLength = 0;
  if (options.output == Output::Rgba) {
    length = painter.paint(viewport, data.data()).stride * viewport.height();
  } else {
    Image room(viewport.width(), viewport.height(), 4);
    const PixelView pixels = painter.paint(viewport, room.row(0));
    const PngEncoder encoder(pixels, options.output == Output::Png);
    if (encoder.maxBytes() > data.size()) throw Failure(Status::PageFailed, "the image is too large for a PNG");
    length = encoder.write(data);
    if (options.maxBytes > 0 && length > options.maxBytes)
      jpegLength = replaceWithJpeg(pixels, options.maxBytes, length, data);
  }
  json.object([&] {
    json.field("width", viewport.width());
    json.field("height", viewport.height());
    writeShown(viewport, json);
    if (jpegLength > 0) json.field("jpeg", true);
    if (painter.lacksGlyphs()) json.field("missingGlyphs", true);
  });
  return jpegLength > 0 ? jpegLength : length;
}

}  // namespace pincer

#include "pdf/drawing/picture.h"

#include <algorithm>

#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// A 600 dpi page in black and white, or 400 dpi in colour. Beyond it PDFium decodes row by row, in less memory.
constexpr uint64_t kMaxHeldBytes = 96 << 20;
// Fewer on a whole page cost PDFium under a millisecond, which would not pay for looking into the file.
constexpr float kMinPagePixels = 60'000;
// From eight times the area, PDFium stops interpolating.
constexpr float kMaxEnlargement = 7;

float pixelCount(FPDF_PAGEOBJECT image) {
  unsigned width = 0, height = 0;
  FPDFImageObj_GetImagePixelSize(image, &width, &height);
  return float(width) * height;
}

std::vector<int> findCandidates(const DrawingOrder& order) {
  std::vector<int> candidates;
  float total = 0;
  for (int index = 0; index < order.size(); index++) {
    const FPDF_PAGEOBJECT handle = order[index].handle;
    if (order[index].type != FPDF_PAGEOBJ_IMAGE || pixelCount(handle) < order.breakPixels()) continue;
    if (FPDFPageObj_HasTransparency(handle)) continue;
    bool isPlain = true;
    for (int at = index; at >= 0 && isPlain; at = order[at].form)
      isPlain = hasOnlyRectangularClips(order[at].handle) && !order[at].object().isInOptionalLayer();
    if (!isPlain) continue;
    candidates.push_back(index);
    total += pixelCount(handle);
  }
  if (total < kMinPagePixels) return {};
  // PDFium does not say which objects are clipped by text.
  for (int index = 0; index < candidates.back(); index++) {
    if (FPDFTextObj_GetTextRenderMode(order[index].handle) <= FPDF_TEXTRENDERMODE_INVISIBLE) continue;
    std::erase_if(candidates, [&](int candidate) { return candidate > index; });
    break;
  }
  return candidates;
}

// Where nothing blends and it is opaque, a group looks as its objects would by themselves.
bool hasPlainForms(const DrawingOrder& order, int index, const Features& features) {
  for (int form = order[index].form; form >= 0; form = order[form].form) {
    const PageObject object = order[form].object();
    if (features.layers) return false;
    if (FPDFPageObj_HasTransparency(object.handle) && (features.blending || object.fillColour().alpha < 255))
      return false;
  }
  return true;
}

// The only matte that is undone without converting it.
bool isBlackMatte(std::string_view matte, const SampleFormat& format) {
  const auto levels = elementsOf(matte);
  return format.colourSpace.starts_with("/Device") && format.decode.empty() && levels.size() == format.components &&
         std::ranges::all_of(levels, [](std::string_view level) { return level == "0"; });
}

// An image's rows as they fall on the canvas.
class Layer {
 public:
  Layer(const DecodedImage& image, const Placement& placement)
      : samples_(image.open()),
        resampler_(image.describe(*samples_), placement.width, placement.height, placement.part) {}

  const PixelView& nextRow() { return resampler_.nextRow(); }
  bool failed() const { return samples_->failed(); }

 private:
  std::unique_ptr<SampleRows> samples_;
  Resampler resampler_;
};

}  // namespace

class Picture::Finder {
 public:
  Finder(ImageStore& store, const DrawingOrder& order) : store_(store), order_(order) {}

  std::optional<Picture> understand(int index) {
    const Features& features = store_.objects().features();
    const PageObject object = order_[index].object();
    const StoredImage* image = hasPlainForms(order_, index, features) ? store_.find(object.handle) : nullptr;
    if (!image) return {};
    Picture picture;
    picture.index_ = index;
    if (image->samples.isStencil) {
      // PDFium does not give the colour if it is a pattern or comes from a form, and gives white if it is unusable.
      const auto [red, green, blue, alpha] = picture.fill_ = object.fillColour();
      if (features.patterns || order_[index].form >= 0 || (red & green & blue) == 255 || !image->softMask.empty())
        return {};
      return (picture.opacity_ = share(*image, object.handle)) ? std::optional(picture) : std::nullopt;
    }
    if (!image->softMask.empty()) {
      const StoredImage* mask = image->codec == Codec::Jpeg2000 ? nullptr : store_.findMask(*image);
      if (!mask || !(picture.opacity_ = share(*mask, nullptr))) return {};
      picture.isPremultiplied_ = !mask->matte.empty();
      if (picture.isPremultiplied_ && !isBlackMatte(mask->matte, image->samples)) return {};
    }
    return (picture.colours_ = share(*image, object.handle)) ? std::optional(picture) : std::nullopt;
  }

 private:
  // An image that is drawn many times is decoded once. Null if there is no room to hold it.
  std::shared_ptr<DecodedImage> share(const StoredImage& stored, FPDF_PAGEOBJECT handle) {
    auto& image = images_[&stored];
    if (image) return image;
    const auto fresh = std::make_shared<DecodedImage>(store_, stored, handle);
    if (fresh->heldBytes() > roomBytes_) return nullptr;
    roomBytes_ -= fresh->heldBytes();
    return image = fresh;
  }

  ImageStore& store_;
  const DrawingOrder& order_;
  std::map<const StoredImage*, std::shared_ptr<DecodedImage>> images_;
  uint64_t roomBytes_ = kMaxHeldBytes;
};

std::vector<Picture> Picture::findAll(Document& document, const DrawingOrder& order) {
  const std::vector<int> candidates = findCandidates(order);
  if (candidates.empty() || !document.images()) return {};
  Finder finder(*document.images(), order);
  std::vector<Picture> pictures;
  for (const int index : candidates) {
    if (auto picture = finder.understand(index)) pictures.push_back(std::move(*picture));
  }
  return pictures;
}

std::optional<Placement> Picture::prepare(const DrawingOrder& order, const Matrix& display, const PixelBox& view) {
  const auto placement = placeImage(order, index_, display, view);
  if (!placement || pixelCount(order[index_].handle) < placement->groupPixels) return {};
  const float area = float(placement->width) * placement->height;
  for (DecodedImage* image : {opacity_.get(), colours_.get()}) {
    if (!image) continue;
    const StoredImage& stored = image->stored();
    const float ownArea = float(stored.width) * stored.height;
    // PDFium decodes JPEG 2000 at half its size or less if that would still fill the view, which is quicker still.
    const bool isHalved = stored.codec == Codec::Jpeg2000 && area * 4 <= ownArea && stored.width >= 2 * view.width() &&
                          stored.height >= 2 * view.height();
    if (area > kMaxEnlargement * ownArea || isHalved || !image->decode()) return {};
  }
  return !opacity_ || opacity_->isGrey() ? placement : std::nullopt;
}

bool Picture::isGrey() const {
  return colours_ ? colours_->isGrey() : fill_.red == fill_.green && fill_.red == fill_.blue;
}

bool Picture::draw(const Placement& placement, const Canvas& canvas) const {
  const auto& [width, height, part, target, transposed, mirroredX, mirroredY, groupPixels] = placement;
  std::optional<Layer> colours;
  std::optional<Layer> opacities;
  if (colours_) colours.emplace(*colours_, placement);
  if (opacity_) opacities.emplace(*opacity_, placement);
  Image fill(colours ? 0 : part.width(), 1, isGrey() ? 1 : 3);
  const uint8_t fillSamples[] = {fill_.red, fill_.green, fill_.blue};
  for (size_t index = 0; index < fill.size(); index++) fill.row(0)[index] = fillSamples[index % 3];

  const ptrdiff_t stride = ptrdiff_t{canvas.viewport.width()} * canvas.channels;
  const ptrdiff_t stepX = (mirroredX ? -1 : 1) * ptrdiff_t{canvas.channels};
  const ptrdiff_t stepY = mirroredY ? -stride : stride;
  uint8_t* corner = canvas.pixels + (mirroredY ? target.bottom - 1 : target.top) * stride +
                    size_t{mirroredX ? target.right - 1 : target.left} * canvas.channels;
  for (uint32_t y = 0; y < part.height(); y++) {
    const Overlay overlay{colours ? colours->nextRow() : fill.view(), opacities ? opacities->nextRow().data : nullptr,
                          isPremultiplied_};
    if ((colours && colours->failed()) || (opacities && opacities->failed())) return false;
    overlayRow(overlay, corner + y * (transposed ? stepX : stepY), canvas.channels, transposed ? stepY : stepX);
  }
  return true;
}

}  // namespace pincer

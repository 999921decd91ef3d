#include "pdf/hidden_text.h"

#include <cmath>

#include "pdf/canvas.h"

namespace pincer {
namespace {

constexpr double kLeastScanShare = 0.1;
constexpr float kLeastLegiblePoints = 1;
constexpr int kCellsPerBucket = 4;
constexpr int kBucketsPerSide = Coverage::kSide / kCellsPerBucket;
// Keeps a page of very many shapes linear.
constexpr size_t kLayersLookedAt = 48;
constexpr float kProofScale = 1.5f;
constexpr float kProofPixels = 1e6;
constexpr int kVisibleDifference = 16;

// The filled things on a page, by place, to find what lies under or over a piece of text.
class Layers {
 public:
  explicit Layers(const Scene& scene) : scene_(scene) {
    for (const Drawn& item : scene.items) {
      const bool isPicture = item.kind == Drawn::Kind::Image || item.kind == Drawn::Kind::Shading;
      const bool isFilledPath = item.filled && item.object.type == FPDF_PAGEOBJ_PATH;
      if (!(isPicture || isFilledPath) || std::min(item.box.width(), item.box.height()) < 3) continue;
      const Coverage::Cells cells = scene.images.cellsOf(item.box);
      for (int row = cells.bottom / kCellsPerBucket; row <= cells.top / kCellsPerBucket; row++) {
        for (int column = cells.left / kCellsPerBucket; column <= cells.right / kCellsPerBucket; column++) {
          buckets_[row][column].push_back(&item);
        }
      }
    }
  }

  bool mayHide(const Drawn& text) const {
    const Point center = text.box.center();
    const Coverage::Cells cell = scene_.images.cellsOf(Box::between(center, center));
    const auto& bucket = buckets_[cell.bottom / kCellsPerBucket][cell.left / kCellsPerBucket];
    for (size_t depth = 1; depth <= std::min(bucket.size(), kLayersLookedAt); depth++) {
      const Drawn& layer = *bucket[bucket.size() - depth];
      if (!layer.box.contains(center)) continue;
      if (&layer < &text) return layer.filled && text.filled && text.fill.blendsInto(layer.fill);
      if (layer.kind == Drawn::Kind::Rectangle && layer.fill.alpha == 255 && layer.box.grown(1).contains(text.box))
        return true;
    }
    return text.filled && text.fill.blendsInto(Colour{});
  }

 private:
  const Scene& scene_;
  std::vector<const Drawn*> buckets_[kBucketsPerSide][kBucketsPerSide];
};

bool isTooSmall(const Drawn& text) {
  if (std::min(text.box.width(), text.box.height()) >= kLeastLegiblePoints) return false;
  float size = 0;
  FPDFTextObj_GetFontSize(text.object.handle, &size);
  const Matrix matrix = text.object.toPage();
  // A Type 3 font may have any scale of its own, and cannot be told by its size.
  const bool isType3 = readBytes(FPDFFont_GetBaseFontName, FPDFTextObj_GetFont(text.object.handle)).empty();
  return !isType3 && std::abs(size) * std::hypot(matrix.c, matrix.d) < kLeastLegiblePoints;
}

// Other text, and whatever lies elsewhere, would only make the proof slow.
void keepOnlyBackdrops(const Scene& scene, const std::vector<const Drawn*>& suspects) {
  Coverage near(scene.page);
  for (const Drawn* suspect : suspects) near.add(suspect->box);
  for (const Drawn& item : scene.items) {
    FPDFPageObj_SetIsActive(item.object.handle, item.object.type != FPDF_PAGEOBJ_TEXT && near.touches(item.box));
  }
}

// Draws the suspects' part of the page with and without them, and convicts those that change no pixel. Boxes and
// colours alone would be fooled by patterns, blending and the shapes of paths.
void convict(FPDF_PAGE page, const Scene& scene, const std::vector<const Drawn*>& suspects, ObjectSet& hidden) {
  const Box& pageBox = scene.page;
  const float scale = std::min(kProofScale, std::sqrt(kProofPixels / pageBox.area()));
  if (!(pageBox.width() * scale >= 1 && pageBox.height() * scale >= 1)) return;
  const auto toPixels = [&](const Box& box) {
    const Box part = box.clipped(pageBox);
    const auto pixel = [&](float points) { return static_cast<uint32_t>(std::max(0.f, points * scale)); };
    return PixelBox{pixel(part.left - pageBox.left), pixel(pageBox.top - part.top),
                    pixel(part.right - pageBox.left) + 1, pixel(pageBox.top - part.bottom) + 1};
  };
  Box region = suspects.front()->box;
  for (const Drawn* suspect : suspects) region = region.joined(suspect->box);
  const PixelBox whole = toPixels(pageBox);
  const Viewport viewport{whole.right, whole.bottom, toPixels(region)};

  const auto draw = [&](bool withSuspects) {
    for (const Drawn* suspect : suspects) FPDFPageObj_SetIsActive(suspect->object.handle, withSuspects);
    std::vector<uint8_t> rgba(viewport.rgbaBytes(), 0xff);
    drawPage(page, {viewport, static_cast<uint32_t>(4 - FPDFPage_GetRotation(page)) % 4, 4, rgba.data()}, true);
    return rgba;
  };
  keepOnlyBackdrops(scene, suspects);
  const std::vector<uint8_t> without = draw(false);
  const std::vector<uint8_t> with = draw(true);
  for (const Drawn& item : scene.items) FPDFPageObj_SetIsActive(item.object.handle, true);
  for (const Drawn* suspect : suspects) {
    const PixelBox box = toPixels(suspect->box);
    bool shows = false;
    for (uint32_t y = box.top; y < box.bottom && !shows; y++) {
      const size_t start = (size_t{y - viewport.part.top} * viewport.width() + box.left - viewport.part.left) * 4;
      for (size_t index = start; index < start + size_t{box.right - box.left} * 4; index++) {
        shows |= std::abs(with[index] - without[index]) > kVisibleDifference;
      }
    }
    if (!shows) hidden.insert(suspect->object.handle);
  }
}

}  // namespace

bool isOcrLayer(const Scene& scene, const Drawn& text) {
  return text.kind == Drawn::Kind::InvisibleText && scene.images.touches(text.box) &&
         scene.images.share() >= kLeastScanShare;
}

ObjectSet findHiddenText(FPDF_PAGE page, const Scene& scene) {
  const Layers layers(scene);
  ObjectSet hidden;
  std::vector<const Drawn*> suspects;
  for (const Drawn& item : scene.items) {
    if (item.object.type != FPDF_PAGEOBJ_TEXT || !(item.box.area() > 0)) continue;
    if (!item.box.touches(scene.page) || isTooSmall(item)) {
      hidden.insert(item.object.handle);
    } else if (item.kind == Drawn::Kind::InvisibleText) {
      if (!isOcrLayer(scene, item)) hidden.insert(item.object.handle);
    } else if (layers.mayHide(item) || !item.object.clipBox(scene.page).touches(item.box) ||
               item.object.isInOptionalLayer()) {
      suspects.push_back(&item);
    }
  }
  if (!suspects.empty()) convict(page, scene, suspects, hidden);
  return hidden;
}

}  // namespace pincer

#include "analysis/hidden_text.h"

namespace pincer {
namespace {

constexpr double kMinScanShare = 0.1;
constexpr float kMinLegiblePoints = 1;
constexpr int kCellsPerBucket = 4;
constexpr int kBucketsPerSide = Coverage::kSide / kCellsPerBucket;
// Keeps a page of very many shapes linear.
constexpr size_t kLayersLookedAt = 48;

// The filled things on a page, by place, to find what lies under or over a piece of text.
class Layers {
 public:
  explicit Layers(const Scene& scene) : scene_(scene) {
    for (const Drawn& item : scene.items) {
      const bool isPicture = item.kind == Drawn::Kind::Image || item.kind == Drawn::Kind::Shading;
      const bool isFilledPath = item.filled && item.isPath();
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
  return std::min(text.box.width(), text.box.height()) < kMinLegiblePoints && text.size != Drawn::kUnknownSize &&
         text.size < kMinLegiblePoints;
}

bool liesOnScan(const Scene& scene, const Drawn& text) {
  return scene.images.touches(text.box) && scene.images.share() >= kMinScanShare;
}

}  // namespace

void markHiddenText(Scene& scene, const InkTest& findInkless) {
  const Layers layers(scene);
  std::vector<size_t> candidates;
  for (size_t index = 0; index < scene.items.size(); index++) {
    Drawn& item = scene.items[index];
    if (!item.isText() || !(item.box.area() > 0)) continue;
    if (!item.box.touches(scene.page) || isTooSmall(item)) {
      item.hidden = true;
    } else if (item.kind == Drawn::Kind::InvisibleText) {
      item.hidden = !liesOnScan(scene, item);
    } else if (layers.mayHide(item) || !item.clip.clipped(scene.page).touches(item.box) || item.optional) {
      candidates.push_back(index);
    }
  }
  if (candidates.empty()) return;
  for (const size_t index : findInkless(candidates)) scene.items[index].hidden = true;
}

}  // namespace pincer

#include "analysis/point_index.h"

#include <cmath>
#include <numeric>

namespace pincer {
namespace {

constexpr float kMinBandPoints = 3;
constexpr float kMaxBands = 4096;
// Beyond any page. A stray point further out must not widen the bands of the rest.
constexpr float kMaxCoordinate = 20'000;

}  // namespace

PointIndex::PointIndex(std::span<const Entry> entries) {
  const auto isPlaced = [](const Entry& entry) { return std::isfinite(entry.point.x + entry.point.y); };
  float top = -kMaxCoordinate;
  bottom_ = kMaxCoordinate;
  for (const Entry& entry : entries) {
    if (!(std::abs(entry.point.y) < kMaxCoordinate)) continue;
    top = std::max(top, entry.point.y);
    bottom_ = std::min(bottom_, entry.point.y);
  }
  const float height = std::max(0.f, top - bottom_);
  bandPoints_ = std::max(kMinBandPoints, height / kMaxBands);
  bandStarts_.resize(static_cast<size_t>(height / bandPoints_) + 2);

  for (const Entry& entry : entries) bandStarts_[bandAt(entry.point.y) + 1] += isPlaced(entry);
  std::partial_sum(bandStarts_.begin(), bandStarts_.end(), bandStarts_.begin());
  entries_.resize(bandStarts_.back());
  std::vector<uint32_t> next = bandStarts_;
  for (const Entry& entry : entries) {
    if (isPlaced(entry)) entries_[next[bandAt(entry.point.y)]++] = entry;
  }
  const auto isLeftOf = [](const Entry& a, const Entry& b) { return a.point.x < b.point.x; };
  for (size_t band = 0; band + 1 < bandStarts_.size(); band++) {
    const auto first = entries_.begin() + bandStarts_[band];
    const auto last = entries_.begin() + bandStarts_[band + 1];
    if (!std::is_sorted(first, last, isLeftOf)) std::stable_sort(first, last, isLeftOf);
  }
}

size_t PointIndex::bandAt(float y) const {
  const float band = (y - bottom_) / bandPoints_;
  return band > 0 ? static_cast<size_t>(std::min<float>(band, bandStarts_.size() - 2)) : 0;
}

}  // namespace pincer

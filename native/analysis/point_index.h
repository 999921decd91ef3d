#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "text/geometry.h"

namespace pincer {

// Finds the things near a place without looking at the rest, so that many look-ups on a full page stay linear.
class PointIndex {
 public:
  struct Entry {
    Point point;
    uint32_t id;
  };

  explicit PointIndex(std::span<const Entry> entries);

  // Calls `visit(id)` for each point in `box`, from left to right within bands of a few points' height.
  void forEachIn(const Box& box, auto visit) const {
    for (size_t band = bandAt(box.bottom), last = bandAt(box.top); band <= last; band++) {
      const auto end = entries_.begin() + bandStarts_[band + 1];
      auto entry = std::partition_point(entries_.begin() + bandStarts_[band], end,
                                        [&](const Entry& other) { return other.point.x < box.left; });
      for (; entry != end && entry->point.x <= box.right; ++entry) {
        if (box.contains(entry->point)) visit(entry->id);
      }
    }
  }

 private:
  size_t bandAt(float y) const;

  float bottom_ = 0;
  float bandPoints_ = 1;
  std::vector<Entry> entries_;
  std::vector<uint32_t> bandStarts_;  // One more than there are bands.
};

}  // namespace pincer

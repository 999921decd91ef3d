#include "ocr/page/blobs.h"

#include <bit>
#include <cstring>
#include <numeric>

namespace pincer::ocr {
namespace {

// Sets a byte to 1 at each place where ink starts or ends. `inked` has a pixel of paper before its first.
PINCER_VECTORIZED void markEdges(const uint8_t* __restrict darkness, const uint8_t* __restrict limits, int width,
                                 uint8_t* __restrict inked, uint8_t* __restrict edges) {
  for (int x = 0; x < width; x++) inked[x + 1] = darkness[x] > limits[x];
  for (int x = 0; x <= width; x++) edges[x] = inked[x] ^ inked[x + 1];
}

}  // namespace

std::vector<Run> findRuns(const Grey& darkness, const Grey& thresholds) {
  const int width = darkness.width;
  std::vector<uint8_t> limits(thresholds.width * kCell), inked(width + 2), edges(width + 1 + sizeof(uint64_t));
  std::vector<Run> runs;
  for (int y = 0; y < darkness.height; y++) {
    for (int cell = 0; y % kCell == 0 && cell < thresholds.width; cell++) {
      std::memset(&limits[cell * kCell], thresholds.row(y / kCell)[cell], kCell);
    }
    markEdges(darkness.row(y), limits.data(), width, inked.data(), edges.data());
    int start = -1;
    for (int first = 0; first <= width; first += sizeof(uint64_t)) {
      uint64_t eight;
      for (std::memcpy(&eight, &edges[first], sizeof eight); eight != 0; eight &= eight - 1) {
        const int x = first + std::countr_zero(eight) / 8;
        if (start >= 0) runs.push_back({y, start, x});
        start = start < 0 ? x : -1;
      }
    }
  }
  return runs;
}

std::vector<Blob> findBlobs(std::span<Run> runs) {
  // Each run points to an earlier one of its blob, and the first to itself.
  std::vector<uint32_t> parents(runs.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](uint32_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  // Runs that touch, and are already joined another way, close a loop.
  std::vector<uint32_t> loopEnds;
  for (uint32_t index = 0, above = 0; index < runs.size(); index++) {
    const Run& run = runs[index];
    while (runs[above].y < run.y - 1 || (runs[above].y < run.y && runs[above].right < run.left)) above++;
    for (uint32_t other = above; runs[other].y < run.y && runs[other].left <= run.right; other++) {
      const uint32_t a = rootOf(other), b = rootOf(index);
      if (a == b) loopEnds.push_back(index);
      parents[std::max(a, b)] = std::min(a, b);
    }
  }

  std::vector<Blob> blobs;
  for (uint32_t index = 0; index < runs.size(); index++) {
    Run& run = runs[index];
    run.blob = parents[index] == index ? blobs.size() : runs[parents[index]].blob;
    if (run.blob == blobs.size()) blobs.push_back({run.box()});
    Blob& blob = blobs[run.blob];
    blob.box = blob.box.joined(run.box());
    blob.area += run.right - run.left;
    blob.runCount++;
  }
  for (const uint32_t run : loopEnds) blobs[runs[run].blob].holeCount++;
  return blobs;
}

}  // namespace pincer::ocr

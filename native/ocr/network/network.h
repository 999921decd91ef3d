// Runs a model over pictures of single lines.
#pragma once

#include <functional>

#include "ocr/network/decoder.h"
#include "ocr/network/kernels.h"

namespace pincer::ocr {

// From -1 for ink to 1 for paper: the model's lineHeight by kWindow pixels a step, within a border of one pixel.
struct LineImage {
  size_t steps = 0;
  std::vector<float> pixels;

  size_t stride() const { return steps * kWindow + 2; }
};

// The characters of each line. `steps` has their lengths, and `draw` is asked for one line's picture at a time.
std::vector<std::vector<Character>> runNetwork(const Model& model, std::span<const size_t> steps,
                                               const std::function<LineImage(size_t line)>& draw,
                                               const Kernels& arithmetic = kernels());

}  // namespace pincer::ocr

// The network's arithmetic, for the widest vectors that this processor has.
#pragma once

#include "ocr/network/model.h"

namespace pincer::ocr {

// `multiply` works on this many rows at once, so its buffers must have room for a multiple of it.
inline constexpr size_t kRowsAtOnce = 4;

struct Kernels {
  // Rows of `layer.inputs` activations give rows of `layer.outputs` sums.
  void (*multiply)(const Dense& layer, const int16_t* inputs, size_t rows, float* sums);
  // From one row of sums for the four gates: updates `count` cells, and gives their activations.
  void (*updateCells)(const float* gates, size_t count, float* cells, int16_t* outputs);
  // The kFeatures activations of the 5 x 5 pixels that start at `pixels`.
  void (*findFeatures)(const Model& model, const float* pixels, size_t stride, int16_t* features);
  // `count` is a multiple of kPanel.
  float (*findMax)(const float* values, size_t count);
};

const Kernels& kernels();
// Those that every processor of this architecture can run.
const Kernels& baselineKernels();

}  // namespace pincer::ocr

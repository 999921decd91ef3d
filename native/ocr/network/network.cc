#include "ocr/network/network.h"

#include <algorithm>
#include <numeric>

namespace pincer::ocr {
namespace {

// Sequences that run side by side. Each weight is then fetched once for all of them.
constexpr size_t kBatchRows = 6 * kRowsAtOnce;
// Bounds the memory of a batch of very long lines.
constexpr size_t kMaxBatchSteps = 12'000;

// A line's activations, step after step.
using Sequence = std::vector<int16_t>;

// The state of up to kBatchRows sequences in one LSTM.
class LstmBatch {
 public:
  LstmBatch(const Lstm& lstm, const Kernels& arithmetic)
      : lstm_(lstm),
        arithmetic_(arithmetic),
        rows_(kBatchRows * lstm.gates.inputs),
        sums_(kBatchRows * lstm.gates.outputs),
        cells_(kBatchRows * lstm.cells) {}

  int16_t* input(size_t row) { return &rows_[row * lstm_.gates.inputs]; }
  int16_t* output(size_t row) { return input(row) + lstm_.inputs; }

  void step(size_t rows) {
    arithmetic_.multiply(lstm_.gates, rows_.data(), rows, sums_.data());
    for (size_t row = 0; row < rows; row++) {
      arithmetic_.updateCells(&sums_[row * lstm_.gates.outputs], lstm_.cells, &cells_[row * lstm_.cells], output(row));
    }
  }

  void restart() {
    std::ranges::fill(rows_, 0);
    std::ranges::fill(cells_, 0);
  }

 private:
  const Lstm& lstm_;
  const Kernels& arithmetic_;
  std::vector<int16_t> rows_;
  std::vector<float> sums_;
  std::vector<float> cells_;
};

// Each column of the picture is a short sequence of its own, of which only the last output is kept.
Sequence sumUpColumns(const Model& model, const LineImage& image, LstmBatch& batch, const Kernels& arithmetic) {
  const size_t cells = model.downward.cells;
  Sequence columns(image.steps * cells);
  for (size_t first = 0; first < image.steps; first += kBatchRows) {
    const size_t rows = std::min(kBatchRows, image.steps - first);
    batch.restart();
    for (size_t y = 0; y < model.lineHeight; y += kWindow) {
      for (size_t row = 0; row < rows; row++) {
        const float* pixels = &image.pixels[y * image.stride() + (first + row) * kWindow];
        arithmetic.findFeatures(model, pixels, image.stride(), batch.input(row));
      }
      batch.step(rows);
    }
    for (size_t row = 0; row < rows; row++) std::copy_n(batch.output(row), cells, &columns[(first + row) * cells]);
  }
  return columns;
}

// `lines` has the longest first, so that those still running are always the first rows.
std::vector<Sequence> runAlong(const Lstm& lstm, const std::vector<Sequence>& lines, const Kernels& arithmetic) {
  LstmBatch batch(lstm, arithmetic);
  std::vector<size_t> steps;
  std::vector<Sequence> outputs;
  for (const Sequence& line : lines) outputs.emplace_back(steps.emplace_back(line.size() / lstm.inputs) * lstm.cells);
  for (size_t step = 0, rows = lines.size(); step < steps[0]; step++) {
    while (steps[rows - 1] <= step) rows--;
    const auto place = [&](size_t row) { return lstm.runsBackward ? steps[row] - 1 - step : step; };
    for (size_t row = 0; row < rows; row++) {
      std::copy_n(&lines[row][place(row) * lstm.inputs], lstm.inputs, batch.input(row));
    }
    batch.step(rows);
    for (size_t row = 0; row < rows; row++) {
      std::copy_n(batch.output(row), lstm.cells, &outputs[row][place(row) * lstm.cells]);
    }
  }
  return outputs;
}

std::vector<Character> classify(const Model& model, Sequence line, const Kernels& arithmetic) {
  const Dense& layer = model.classes;
  const size_t steps = line.size() / layer.inputs;
  line.resize((steps + kRowsAtOnce) * layer.inputs);
  std::vector<float> scores(kBatchRows * layer.outputs);
  Decoder decoder(model.alphabet);
  for (size_t first = 0; first < steps; first += kBatchRows) {
    const size_t rows = std::min(kBatchRows, steps - first);
    arithmetic.multiply(layer, &line[first * layer.inputs], rows, scores.data());
    for (size_t row = 0; row < rows; row++) {
      const std::span<const float> step(&scores[row * layer.outputs], layer.outputs);
      decoder.add(step, arithmetic.findMax(step.data(), step.size()));
    }
  }
  return decoder.finish();
}

}  // namespace

std::vector<std::vector<Character>> runNetwork(const Model& model, std::span<const size_t> steps,
                                               const std::function<LineImage(size_t line)>& draw,
                                               const Kernels& arithmetic) {
  std::vector<size_t> order(steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t line) { return steps[line]; });
  std::vector<std::vector<Character>> texts(steps.size());
  LstmBatch columns(model.downward, arithmetic);
  for (size_t next = 0; next < order.size();) {
    const size_t first = next;
    std::vector<Sequence> lines;
    for (size_t total = 0; next < order.size() && lines.size() < kBatchRows && total < kMaxBatchSteps; next++) {
      lines.push_back(sumUpColumns(model, draw(order[next]), columns, arithmetic));
      total += steps[order[next]];
    }
    for (const Lstm& lstm : model.along) lines = runAlong(lstm, lines, arithmetic);
    for (size_t row = 0; row < lines.size(); row++) {
      texts[order[first + row]] = classify(model, std::move(lines[row]), arithmetic);
    }
  }
  return texts;
}

}  // namespace pincer::ocr

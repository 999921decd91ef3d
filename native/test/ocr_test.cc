// Checks OCR's arithmetic on made-up numbers, with no model. Prints a line of TAP for each check.
#include <cmath>
#include <cstdio>
#include <random>

#include "ocr/network/decoder.h"
#include "ocr/network/kernels.h"
#include "ocr/page/blobs.h"

namespace pincer::ocr {
namespace {

std::mt19937 chance(1);

int between(int min, int max) { return min + static_cast<int>(chance() % (max - min + 1)); }

bool multipliesExactly(const Kernels& arithmetic) {
  constexpr size_t kRows = 2 * kRowsAtOnce;
  Dense layer{34, 3 * kPanel, {}, std::vector<float>(3 * kPanel, 0.5f), std::vector<float>(3 * kPanel, 7)};
  std::vector<int16_t> inputs;
  while (inputs.size() < kRows * layer.inputs) inputs.push_back(between(-127, 127));
  while (layer.weights.size() < layer.inputs * layer.outputs) layer.weights.push_back(between(-128, 127));
  std::vector<float> sums(kRows * layer.outputs);
  arithmetic.multiply(layer, inputs.data(), kRows, sums.data());
  for (size_t at = 0; at < sums.size(); at++) {
    const size_t row = at / layer.outputs, output = at % layer.outputs;
    const int16_t* column = &layer.weights[output / kPanel * kPanel * layer.inputs + output % kPanel * 2];
    int sum = 0;
    for (size_t input = 0; input < layer.inputs; input++) {
      sum += inputs[row * layer.inputs + input] * column[input / 2 * 2 * kPanel + input % 2];
    }
    if (sums[at] != sum * 0.5f + 7) return false;
  }
  return true;
}

bool updatesCellsClosely(const Kernels& arithmetic) {
  constexpr size_t kCells = 64 * kPanel;
  std::vector<float> gates, cells;
  while (gates.size() < 4 * kCells) gates.push_back(between(-900, 900) / 100.f);
  while (cells.size() < kCells) cells.push_back(between(-200, 200) / 100.f);
  const std::vector<float> before = cells;
  std::vector<int16_t> outputs(kCells);
  arithmetic.updateCells(gates.data(), kCells, cells.data(), outputs.data());
  for (size_t at = 0; at < kCells; at++) {
    const auto gate = [&](size_t which) { return 1 / (1 + std::exp(-gates[which * kCells + at])); };
    const float cell = before[at] * gate(2) + std::tanh(gates[at]) * gate(1);
    if (std::abs(outputs[at] - kActivationScale * std::tanh(cell) * gate(3)) > 1) return false;
  }
  return true;
}

// Class 0 is the blank, 1 is "a", 2 is "b", and 2 then 3 is "c".
std::u16string decode(std::initializer_list<size_t> likeliest) {
  const Alphabet alphabet{{{{{1, 1}, {2, 2}}, u""}, {{}, u"a"}, {{{3, 3}}, u"b"}, {{}, u"c"}}, 0};
  Decoder decoder(alphabet);
  for (const size_t code : likeliest) {
    float scores[4] = {};
    scores[code] = 10;
    decoder.add(scores, 10);
  }
  std::u16string text;
  for (const Character& character : decoder.finish()) text += character.text;
  return text;
}

int flood(Grey& image, int x, int y) {
  if (x < 0 || y < 0 || x >= image.width || y >= image.height || image.row(y)[x] == 0) return 0;
  image.row(y)[x] = 0;
  int area = 1;
  for (int step = 0; step < 9; step++) area += flood(image, x + step % 3 - 1, y + step / 3 - 1);
  return area;
}

bool findsBlobsAsFloodingDoes() {
  for (int round = 0; round < 200; round++) {
    Grey image(between(1, 40), between(1, 40));
    for (uint8_t& pixel : image.pixels) pixel = between(0, 99) < round / 3;
    std::vector<Run> runs = findRuns(image, Grey(image.width / kCell + 1, image.height / kCell + 1));
    std::vector<int> found, flooded;
    for (const Blob& blob : findBlobs(runs)) found.push_back(blob.area);
    for (int at = 0; at < image.width * image.height; at++) {
      if (const int area = flood(image, at % image.width, at / image.width)) flooded.push_back(area);
    }
    if (found != flooded) return false;
  }
  return true;
}

}  // namespace
}  // namespace pincer::ocr

int main() {
  using namespace pincer::ocr;
  const std::pair<const char*, bool> checks[] = {
      {"the widest vectors multiply exactly", multipliesExactly(kernels())},
      {"the baseline's vectors multiply exactly", multipliesExactly(baselineKernels())},
      {"the widest vectors update cells to within a step", updatesCellsClosely(kernels())},
      {"the baseline's vectors update cells to within a step", updatesCellsClosely(baselineKernels())},
      {"a held class is one character, and a blank parts two", decode({1, 1, 0, 1, 0}) == u"aa"},
      {"one character's classes may start another's", decode({2, 0, 1, 2, 3}) == u"bac"},
      {"a class that spells nothing is passed over", decode({3, 1}) == u"a"},
      {"blobs are those that flooding finds", findsBlobsAsFloodingDoes()},
  };
  int count = 0;
  for (const auto& [name, passed] : checks) std::printf("%s %d - %s\n", passed ? "ok" : "not ok", ++count, name);
  std::printf("1..%d\n", count);
}

// One language's trained network and alphabet, from a tessdata_fast file.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace pincer::ocr {

// The first layer finds this many features in each 3 x 3 window, and the second keeps the best of 3 x 3 windows.
inline constexpr size_t kFeatures = 16;
inline constexpr size_t kWindow = 3;
// Outputs whose weights lie together.
inline constexpr size_t kPanel = 16;
// Values from -1 to 1 pass between layers as integers up to this.
inline constexpr float kActivationScale = 127;

// A fully connected layer. Inputs are padded to an even count, and outputs to whole panels.
struct Dense {
  size_t inputs = 0;
  size_t outputs = 0;
  std::vector<int16_t> weights;  // By panel, then pair of inputs, then output.
  std::vector<float> scales;
  std::vector<float> biases;
};

struct Lstm {
  size_t inputs = 0;
  size_t cells = 0;
  bool runsBackward = false;
  // From the inputs and the last outputs to four runs of `cells`: the new value, and the input, forget and output
  // gates.
  Dense gates;
};

// A character is one of the network's classes, or in large scripts a sequence of them. Node 0 is the root of their
// tree.
struct Alphabet {
  struct Node {
    std::vector<std::pair<uint32_t, uint32_t>> children;  // A class, and its node.
    std::u16string text;                                  // Empty unless a character ends here.
  };

  std::vector<Node> nodes{1};
  uint32_t blank = 0;  // The class that stands between characters.

  // 0 if no character goes on that way.
  uint32_t follow(uint32_t node, uint32_t code) const;
};

struct Model {
  size_t lineHeight = 0;                                                      // In pixels.
  std::array<std::array<float, kFeatures>, kWindow * kWindow> convolution{};  // By column, then row.
  std::array<float, kFeatures> convolutionBiases{};
  Lstm downward;  // Sums up each column of features.
  std::vector<Lstm> along;
  Dense classes;
  Alphabet alphabet;
};

struct BadModel : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Takes any bytes. Throws BadModel unless they hold a network whose layers all fit each other.
Model readModel(std::span<const uint8_t> file);

}  // namespace pincer::ocr

#include "ocr/network/model.h"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ocr/network/byte_reader.h"

namespace pincer::ocr {
namespace {

// The parts of a .traineddata file that are needed. lib/engine/ocr/traineddata.ts drops the others.
constexpr size_t kNetworkPart = 17;
constexpr size_t kCharactersPart = 21;
constexpr size_t kCodesPart = 22;

// Each is at least twice what any published model has.
constexpr size_t kMaxParts = 64;
constexpr size_t kMaxLayers = 16;
constexpr size_t kMaxNesting = 8;
constexpr size_t kMaxLineHeight = 96;
constexpr size_t kMaxCells = 1024;
constexpr size_t kMaxClasses = 2048;
constexpr size_t kMaxCharacters = 1 << 16;
constexpr size_t kMaxCodesPerCharacter = 18;
constexpr size_t kMaxCharacterBytes = 64;
constexpr double kMaxScale = 1e3;

constexpr const char* kOtherNetwork = "its network is of another kind than tessdata_fast's";

// Runs to the end of the file: each part says where it ends.
std::span<const uint8_t> findPart(std::span<const uint8_t> file, size_t part) {
  ByteReader table(file);
  require(table.readCount(kMaxParts) > part, "it has no LSTM network");
  table.take(part * sizeof(int64_t));
  const int64_t offset = table.read<int64_t>();
  require(offset >= 0, "it has no LSTM network");
  require(static_cast<uint64_t>(offset) <= file.size(), "it is cut short");
  return file.subspan(offset);
}

// As stored: a row for each output, of a weight for each input and then a bias.
struct StoredMatrix {
  size_t inputs;
  std::span<const uint8_t> weights;
  std::vector<float> scales;

  int8_t at(size_t output, size_t input) const { return static_cast<int8_t>(weights[output * (inputs + 1) + input]); }
};

StoredMatrix readMatrix(ByteReader& reader, size_t inputs, size_t outputs) {
  constexpr uint8_t kIsInteger = 1;
  require(reader.read<uint8_t>() & kIsInteger, "its weights are not integers, as tessdata_fast's are");
  require(reader.read<uint32_t>() == outputs && reader.read<uint32_t>() == inputs + 1,
          "its layers do not fit together");
  reader.take(1);
  StoredMatrix matrix{inputs, reader.take(outputs * (inputs + 1)), {}};
  require(reader.read<uint32_t>() == outputs, "its layers do not fit together");
  while (matrix.scales.size() < outputs) {
    const double scale = reader.read<double>();
    require(std::abs(scale) <= kMaxScale, "a weight in it is out of range");
    matrix.scales.push_back(static_cast<float>(scale));
  }
  return matrix;
}

// Reads `count` matrices, and lays their outputs end to end.
Dense readDense(ByteReader& reader, size_t inputs, size_t outputsEach, size_t count) {
  std::vector<StoredMatrix> matrices;
  while (matrices.size() < count) matrices.push_back(readMatrix(reader, inputs, outputsEach));
  Dense dense;
  dense.inputs = inputs + inputs % 2;
  dense.outputs = (outputsEach * count + kPanel - 1) / kPanel * kPanel;
  dense.weights.resize(dense.inputs * dense.outputs);
  dense.scales.resize(dense.outputs);
  dense.biases.resize(dense.outputs, -1e9f);  // No padding can be the likeliest class.
  for (size_t output = 0; output < outputsEach * count; output++) {
    const StoredMatrix& matrix = matrices[output / outputsEach];
    const size_t row = output % outputsEach;
    int16_t* column = &dense.weights[output / kPanel * kPanel * dense.inputs + output % kPanel * 2];
    for (size_t input = 0; input < inputs; input++) column[input / 2 * 2 * kPanel + input % 2] = matrix.at(row, input);
    dense.scales[output] = matrix.scales[row] / kActivationScale;
    dense.biases[output] = matrix.at(row, inputs) * matrix.scales[row];
  }
  return dense;
}

// The file holds a tree of layers. Its leaves must come in the one order that the network's code runs.
class NetworkReader {
 public:
  NetworkReader(std::span<const uint8_t> part, Model& model) : reader_(part), model_(model) {}

  // Gives the number of classes.
  size_t read() {
    readLayer(0, false);
    require(next_ == Stage::Done, kOtherNetwork);
    reader_.readSized();                // The network's description.
    reader_.take(3 * sizeof(int32_t));  // How it was trained.
    model_.alphabet.blank = reader_.readCount(width_ - 1);
    return width_;
  }

 private:
  enum class Stage { Input, Window, Features, Pool, Downward, Along, Done };

  void advance(Stage expected, Stage next) {
    require(next_ == expected, kOtherNetwork);
    next_ = next;
  }

  void readLayer(size_t depth, bool runsBackward) {
    require(depth < kMaxNesting && reader_.read<uint8_t>() == 0, kOtherNetwork);
    const std::string_view type = asText(reader_.readSized());
    reader_.take(2);  // Whether it is in training.
    const uint32_t flags = reader_.read<uint32_t>();
    reader_.take(sizeof(int32_t));  // Its inputs, which its matrices give again.
    const size_t outputs = reader_.readCount(kMaxClasses);
    reader_.take(sizeof(int32_t));  // The number of its weights.
    reader_.readSized();            // Its name.
    if (type != "Series" && type != "RTLReversed" && type != "XYTranspose")
      return readLeaf(type, outputs, runsBackward);

    for (size_t count = reader_.readCount(kMaxLayers); count > 0; count--) {
      readLayer(depth + 1, runsBackward != (type == "RTLReversed"));
    }
    constexpr uint32_t kHasLearningRates = 64;
    if (flags & kHasLearningRates) reader_.take(reader_.readCount(kMaxLayers) * sizeof(float));
  }

  void readLeaf(std::string_view type, size_t outputs, bool runsBackward) {
    if (type == "Input") {
      advance(Stage::Input, Stage::Window);
      model_.lineHeight = reader_.read<std::array<uint32_t, 5>>()[1];
      require(model_.lineHeight > 0 && model_.lineHeight <= kMaxLineHeight && model_.lineHeight % kWindow == 0,
              kOtherNetwork);
    } else if (type == "Convolve") {
      advance(Stage::Window, Stage::Features);
      requireSquare(kWindow / 2);
    } else if (type == "Tanh") {
      advance(Stage::Features, Stage::Pool);
      readConvolution();
    } else if (type == "Maxpool") {
      advance(Stage::Pool, Stage::Downward);
      requireSquare(kWindow);
    } else if (type == "SummLSTM") {
      advance(Stage::Downward, Stage::Along);
      model_.downward = readLstm(outputs, runsBackward);
    } else if (type == "LSTM") {
      advance(Stage::Along, Stage::Along);
      require(model_.along.size() < kMaxLayers, kOtherNetwork);
      model_.along.push_back(readLstm(outputs, runsBackward));
    } else {
      require(type == "Softmax" && outputs > 0, kOtherNetwork);
      advance(Stage::Along, Stage::Done);
      model_.classes = readDense(reader_, width_, outputs, 1);
      width_ = outputs;
    }
  }

  void requireSquare(uint32_t side) {
    require(reader_.read<uint32_t>() == side && reader_.read<uint32_t>() == side, kOtherNetwork);
  }

  void readConvolution() {
    const StoredMatrix matrix = readMatrix(reader_, kWindow * kWindow, kFeatures);
    for (size_t feature = 0; feature < kFeatures; feature++) {
      for (size_t tap = 0; tap < matrix.inputs; tap++) {
        model_.convolution[tap][feature] = matrix.at(feature, tap) * matrix.scales[feature];
      }
      model_.convolutionBiases[feature] = matrix.at(feature, matrix.inputs) * matrix.scales[feature];
    }
  }

  Lstm readLstm(size_t cells, bool runsBackward) {
    require(cells > 0 && cells <= kMaxCells && cells % kPanel == 0, kOtherNetwork);
    reader_.take(sizeof(int32_t));  // Its inputs and cells together.
    const size_t inputs = std::exchange(width_, cells);
    return {inputs, cells, runsBackward, readDense(reader_, inputs + cells, cells, 4)};
  }

  ByteReader reader_;
  Model& model_;
  Stage next_ = Stage::Input;
  size_t width_ = kFeatures;  // The outputs of the last layer read.
};

std::u16string toUtf16(std::string_view text) {
  require(text.size() <= kMaxCharacterBytes, "a character in it is too long");
  std::u16string units;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), text.size(), &code);
    require(length > 0 && code >= ' ', "its characters are not UTF-8 text");
    if (code > 0xffff) units += static_cast<char16_t>(0xd7c0 + (code >> 10));
    units += static_cast<char16_t>(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
    text.remove_prefix(length);
  }
  return units;
}

std::string_view takeLine(std::string_view& text) {
  const size_t end = text.find('\n');
  require(end != text.npos, "it is cut short");
  return std::exchange(text, text.substr(end + 1)).substr(0, end);
}

// `characters` has a line with their count, then one that starts with each. The first stands for the space.
void readAlphabet(std::string_view characters, ByteReader codes, size_t classCount, Alphabet& alphabet) {
  takeLine(characters);
  for (size_t index = 0, count = codes.readCount(kMaxCharacters); index < count; index++) {
    const std::string_view line = takeLine(characters);
    codes.take(1);  // Whether it is its own normal form.
    uint32_t node = 0;
    for (size_t length = codes.readCount(kMaxCodesPerCharacter); length > 0; length--) {
      const uint32_t code = codes.readCount(classCount - 1);
      if (alphabet.follow(node, code) == 0) {
        alphabet.nodes[node].children.emplace_back(code, alphabet.nodes.size());
        alphabet.nodes.emplace_back();
      }
      node = alphabet.follow(node, code);
    }
    // The second and third are marks that only training uses.
    if (node == 0 || index == 1 || index == 2 || !alphabet.nodes[node].text.empty()) continue;
    alphabet.nodes[node].text = index == 0 ? u" " : toUtf16(line.substr(0, line.find(' ')));
  }
}

}  // namespace

uint32_t Alphabet::follow(uint32_t node, uint32_t code) const {
  const auto& children = nodes[node].children;
  const auto found = std::ranges::find(children, code, &std::pair<uint32_t, uint32_t>::first);
  return found == children.end() ? 0 : found->second;
}

Model readModel(std::span<const uint8_t> file) {
  Model model;
  const size_t classCount = NetworkReader(findPart(file, kNetworkPart), model).read();
  readAlphabet(asText(findPart(file, kCharactersPart)), ByteReader(findPart(file, kCodesPart)), classCount,
               model.alphabet);
  return model;
}

}  // namespace pincer::ocr

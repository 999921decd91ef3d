#include "ocr/reading.h"

#include <cmath>

#include "ocr/trust.h"

namespace pincer::ocr {
namespace {

constexpr size_t kSampleLines = 8;
constexpr size_t kSampleBlobsALine = 40;
// In units of doubt.
constexpr float kMaxUprightDoubt = 0.08f;
constexpr float kMaxTurnedDoubt = 0.15f;
constexpr float kUprightLead = 0.05f;

// The starts of the layer's longest lines, down to `minBlobs`.
std::vector<Line> takeSample(const Layer& layer, size_t minBlobs) {
  std::vector<Line> sample;
  for (const Line& line : layer.lines.list) {
    if (line.blobs.size() >= minBlobs && sample.size() < kSampleLines) sample.push_back(line.start(kSampleBlobsALine));
  }
  return sample;
}

Choice chooseLanguageOf(const Sheet& sheet, std::span<Language> languages) {
  std::vector<size_t> lengths{0};
  for (const Layer& layer : sheet.layers) {
    for (const Line& line : layer.lines.list) lengths.push_back(line.blobs.size());
  }
  std::ranges::sort(lengths, std::greater());
  const size_t minBlobs = std::max(lengths[std::min(kSampleLines, lengths.size()) - 1], lengths[0] / 4);
  return chooseLanguage(languages, [&](const Model& model) {
    std::vector<LineText> texts;
    for (const Layer& layer : sheet.layers) {
      std::ranges::move(readLines(model, layer.ink.darkness, takeSample(layer, minBlobs), usualFraming(model)),
                        std::back_inserter(texts));
    }
    return texts;
  });
}

// The way up at which the network is surest. The page as it stands is preferred.
std::pair<Sheet, Choice> findUpright(SheetMaker& maker, std::span<Language> languages) {
  const std::vector<int> turns = maker.linesRunDown() ? std::vector{1, 3, 0} : std::vector{0, 2};
  int bestTurn = 0;
  Choice best{&languages.front(), INFINITY};
  for (const int turn : turns) {
    Sheet sheet = maker.make(turn);
    Choice choice = chooseLanguageOf(sheet, languages);
    if (choice.doubt < kMaxUprightDoubt) return {std::move(sheet), choice};
    if (turn != 0 && choice.doubt > kMaxTurnedDoubt) continue;
    if (turn != 0) choice.doubt += kUprightLead;
    if (choice.doubt < best.doubt) std::tie(bestTurn, best) = std::pair(turn, choice);
  }
  return {maker.make(bestTurn), best};
}

}  // namespace

Reading readPicture(Grey picture, int inch, IsKnown isKnown, std::span<Language> languages) {
  SheetMaker maker(std::move(picture), inch, std::move(isKnown));
  auto [sheet, choice] = findUpright(maker, languages);
  Reading reading{sheet.quarterTurns, sheet.skewRadians, sheet.toPicture, {}, {}, choice.language->name()};
  const Model& model = choice.language->model();
  for (Layer& layer : sheet.layers) {
    std::vector<LineText> texts = readLines(model, layer.ink.darkness, layer.lines.list, usualFraming(model));
    for (size_t index = 0; index < texts.size(); index++) {
      reading.lines.push_back({std::move(layer.lines.list[index]), std::move(texts[index])});
    }
  }
  reading.rules = std::move(sheet.layers[0].ink.rules);
  keepTrusted(reading);
  return reading;
}

}  // namespace pincer::ocr

#include "ocr/reading.h"

#include <cmath>

#include "ocr/text/numbers.h"
#include "ocr/text/raised.h"
#include "ocr/text/second_look.h"
#include "ocr/text/signs.h"
#include "ocr/text/trust.h"

namespace pincer::ocr {
namespace {

constexpr size_t kSampleLines = 6;
constexpr size_t kSampleBlobsALine = 40;
// In units of doubt.
constexpr float kMaxUprightDoubt = 0.08f;
constexpr float kMaxTurnedDoubt = 0.15f;
constexpr float kUprightLead = 0.05f;

// The starts of the longest lines, by layer. Those that look printed come before any others.
std::vector<std::vector<Line>> takeSample(const Sheet& sheet) {
  std::vector<std::tuple<bool, int, size_t, const Line*>> ranked;
  for (size_t layer = 0; layer < sheet.layers.size(); layer++) {
    for (const Line& line : sheet.layers[layer].lines.list) {
      ranked.emplace_back(line.looksPrinted(), line.box.width() * line.blobs.size(), layer, &line);
    }
  }
  std::ranges::sort(ranked, std::greater());
  ranked.resize(std::min(ranked.size(), kSampleLines));
  std::vector<std::vector<Line>> sample(sheet.layers.size());
  for (const auto& [looksPrinted, length, layer, line] : ranked) {
    if (looksPrinted || !std::get<bool>(ranked[0])) sample[layer].push_back(line->start(kSampleBlobsALine));
  }
  return sample;
}

Choice chooseLanguageOf(const Sheet& sheet, std::span<Language> languages) {
  const std::vector<std::vector<Line>> sample = takeSample(sheet);
  return chooseLanguage(languages, [&](const Model& model) {
    std::vector<LineText> texts;
    for (size_t layer = 0; layer < sample.size(); layer++) {
      std::ranges::move(readLines(model, sheet.layers[layer].ink.darkness, sample[layer], usualFraming(model)),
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

// Between light letters, a dark band looks like short upright lines.
bool isGapBetweenLetters(const Rect& rule, std::span<const ReadLine> lines) {
  return rule.height() > rule.width() && std::ranges::any_of(lines, [&](const ReadLine& read) {
           const Line& line = read.line;
           return rule.height() < 5 * line.height && !line.box.clipped(rule).isEmpty();
         });
}

// It may find that another `language` fits better.
std::vector<ReadLine> readLayer(Layer& layer, Languages& languages, Language*& language) {
  Grey& darkness = layer.ink.darkness;
  std::vector<Line>& lines = layer.lines.list;
  const bool isLatin = knowsLatinScript(language->model());
  const std::vector<Rect> strikes =
      isLatin ? liftShortStrikes(languages.latin.model(), lines, layer.ink) : std::vector<Rect>{};
  const std::vector<LineText> raised = liftRaised(languages.latin.model(), darkness, lines);
  std::vector<LineText> texts = readLinesClosely(language->model(), darkness, lines);
  if (Language* better = &reconsiderLanguage(languages.candidates, *language, texts); better != language) {
    language = better;
    texts = readLinesClosely(language->model(), darkness, lines);
  }
  if (!isLatin) rereadLatin(languages.latin.model(), darkness, lines, texts);
  std::vector<ReadLine> read;
  for (size_t index = 0; index < lines.size(); index++) {
    read.push_back({std::move(lines[index]), std::move(texts[index])});
    checkNumbers(read.back());
    if (isLatin) correctSigns(read.back());
    insertRaised(raised[index], read.back().line, read.back().text);
  }
  markStruck(layer.ink.rules, read);
  markStruck(strikes, read);
  return read;
}

}  // namespace

Reading readPicture(Grey picture, int inch, IsKnown isKnown, Languages& languages) {
  SheetMaker maker(std::move(picture), inch, std::move(isKnown));
  auto [sheet, choice] = findUpright(maker, languages.candidates);
  Reading reading{sheet.quarterTurns, sheet.skewRadians, sheet.toPicture, {}, {}, {}};
  for (Layer& layer : sheet.layers) {
    std::ranges::move(readLayer(layer, languages, choice.language), std::back_inserter(reading.lines));
  }
  reading.language = choice.language->name();
  const std::vector<Blob> unread = keepTrusted(reading);
  const Slant rest = findSlant(unread, inch);
  reading.mayHaveSidewaysText = rest.runsDown && rest.isClear;
  addLoneSigns(sheet.layers[0].lines.looseMarks, reading.lines);
  reading.rules = std::move(sheet.layers[0].ink.rules);
  std::erase_if(reading.rules, [&](const Rect& rule) { return isGapBetweenLetters(rule, reading.lines); });
  return reading;
}

int findQuarterTurns(Grey picture, int inch, Languages& languages) {
  SheetMaker maker(std::move(picture), inch, [](Point, int) { return false; });
  return findUpright(maker, languages.candidates).first.quarterTurns;
}

}  // namespace pincer::ocr

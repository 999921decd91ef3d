#include "ocr/text/trust.h"

#include <cmath>

#include "text/characters.h"
#include "text/glyph.h"

namespace pincer::ocr {
namespace {

// In units of doubt.
constexpr float kMaxCertainDoubt = 0.025f;
constexpr float kMaxSureDoubt = 0.1f;
constexpr float kMaxLoneDoubt = 0.13f;
constexpr float kMaxPrintedDoubt = 0.25f;
// By their length: the share of a page's printed lines that must be sure, or it is in a script that we cannot read.
constexpr float kMinSureShare = 0.4f;
// On such a page, shorter lines may be certain and wrong, as when "POCCH" is made of Cyrillic.
constexpr size_t kMinCertainLetters = 10;
constexpr size_t kMinLoneLetters = 3;
constexpr float kMaxAlikeHeightRatio = 1.45f;

size_t countLetters(const LineText& text) {
  return std::ranges::count_if(text, [](const Letter& letter) { return letter.isDigit() || isLetter(letter.text[0]); });
}

bool isLegible(std::span<const ReadLine> lines) {
  float printed = 0, sure = 0;
  for (const auto& [line, text] : lines) {
    if (!line.looksPrinted()) continue;
    printed += line.box.width();
    if (doubtOf(text) < kMaxSureDoubt) sure += line.box.width();
  }
  return sure >= kMinSureShare * printed;
}

bool standsAlone(const ReadLine& read, bool isPageLegible) {
  const auto& [line, text] = read;
  const size_t letters = countLetters(text);
  if (!isPageLegible) return letters >= kMinCertainLetters && doubtOf(text) < kMaxCertainDoubt;
  // A drawing has more parts than the letters that are made of it.
  if (letters < kMinLoneLetters || line.blobs.size() > 4 * text.size() + 4) return false;
  return doubtOf(text) < (line.looksPrinted() ? kMaxPrintedDoubt : kMaxLoneDoubt);
}

bool areAlike(const Line& a, const Line& b) {
  return std::max(a.height, b.height) < kMaxAlikeHeightRatio * std::min(a.height, b.height);
}

enum class Support { None, SameSize, SameRow };

Support findSupport(const Line& line, std::span<const ReadLine> trusted) {
  Support support = Support::None;
  for (const ReadLine& other : trusted) {
    if (!areAlike(line, other.line)) continue;
    if (std::abs(line.baseline - other.line.baseline) < 0.2f * line.height) return Support::SameRow;
    support = Support::SameSize;
  }
  return support;
}

// Such as a table's cell, an item's number or a page's.
bool standsWith(Support support, const ReadLine& read) {
  const auto& [line, text] = read;
  if (text.empty() || line.blobs.size() > 4 * text.size() + 4) return false;
  if (support == Support::SameRow) {
    const bool isSign = join(text).find_first_not_of(u"$€£¥%§&#*+=<>() ") == std::u16string::npos;
    return (countLetters(text) > 0 || isSign) && doubtOf(text) < kMaxPrintedDoubt;
  }
  const bool isPlain =
      std::ranges::any_of(text, &Letter::isDigit) || countLetters(text) > 1 || text[0].text[0] > 0x2e80;
  return support == Support::SameSize && isPlain && doubtOf(text) < kMaxSureDoubt;
}

bool liesOn(const Line& line, std::span<const ReadLine> trusted) {
  return std::ranges::any_of(trusted, [&](const ReadLine& other) {
    return 2 * line.box.clipped(other.line.box).area() > std::min(line.box.area(), other.line.box.area());
  });
}

}  // namespace

std::vector<Blob> keepTrusted(Reading& reading) {
  const bool isPageLegible = isLegible(reading.lines);
  std::vector<ReadLine> kept, rest;
  for (ReadLine& read : reading.lines) (standsAlone(read, isPageLegible) ? kept : rest).push_back(std::move(read));

  std::vector<Blob> dropped;
  const size_t aloneCount = kept.size();
  for (ReadLine& read : rest) {
    const auto alone = std::span(kept).first(aloneCount);
    if (liesOn(read.line, alone)) continue;
    const Support support = isPageLegible ? findSupport(read.line, alone) : Support::None;
    if (standsWith(support, read)) {
      kept.push_back(std::move(read));
    } else if (support == Support::SameRow && std::ranges::any_of(read.text, &Letter::isDigit)) {
      // An empty cell would be a plausible wrong reading of a number.
      reading.unreadLines++;
      read.text = {{{kUnknownCharacter}, float(read.line.box.left), float(read.line.box.right), 0}};
      kept.push_back(std::move(read));
    } else {
      reading.unreadLines += read.line.looksPrinted();
      dropped.insert(dropped.end(), read.line.blobs.begin(), read.line.blobs.end());
    }
  }
  reading.lines = std::move(kept);

  size_t letters = 0;
  for (const ReadLine& read : reading.lines) {
    for (const Letter& letter : read.text) reading.confidence += letter.probability;
    letters += read.text.size();
  }
  reading.confidence /= std::max<size_t>(1, letters);
  return dropped;
}

}  // namespace pincer::ocr

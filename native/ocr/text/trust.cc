#include "ocr/text/trust.h"

#include <cmath>

namespace pincer::ocr {
namespace {

// In units of doubt.
constexpr float kMaxSureDoubt = 0.1f;
constexpr float kMaxLineDoubt = 0.35f;
// Of the blobs in lines that look like text, those in lines that are sure.
constexpr float kMinSureShare = 0.4f;

float doubtOf(const ReadLine& read) { return ocr::doubtOf(read.text); }

bool looksLikeText(const ReadLine& read) {
  return read.line.blobs.size() >= 6 && read.line.box.width() > 4 * read.line.height;
}

}  // namespace

void keepTrusted(Reading& reading) {
  size_t textBlobs = 0, sureBlobs = 0;
  for (const ReadLine& read : reading.lines) {
    if (!looksLikeText(read)) continue;
    textBlobs += read.line.blobs.size();
    if (doubtOf(read) < kMaxSureDoubt) sureBlobs += read.line.blobs.size();
  }
  const bool isLegible = sureBlobs >= kMinSureShare * textBlobs;
  std::erase_if(reading.lines, [&](const ReadLine& read) {
    const bool isJunk = !isLegible || doubtOf(read) > kMaxLineDoubt;
    reading.unreadLines += isJunk && looksLikeText(read);
    return isJunk;
  });

  size_t letters = 0;
  for (const ReadLine& read : reading.lines) {
    for (const Letter& letter : read.text) reading.confidence += letter.probability;
    letters += read.text.size();
  }
  reading.confidence /= std::max<size_t>(1, letters);
}

}  // namespace pincer::ocr

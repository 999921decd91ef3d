#include "ocr/network/decoder.h"

#include <algorithm>
#include <cmath>

namespace pincer::ocr {
namespace {

constexpr size_t kMaxReadings = 8;
constexpr size_t kMaxClassesAStep = 8;
// In nats below the best class.
constexpr float kMaxScoreGap = 6;
// Against the best reading.
constexpr float kMinOdds = 1e-3f;
// A blank is always possible, so that some reading survives a step whose likely classes spell nothing.
constexpr float kMinBlankProbability = 1e-5f;

uint64_t mix(uint64_t hash, uint32_t value) {
  hash = (hash + value + 1) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

}  // namespace

void Decoder::add(std::span<const float> scores, float maxScore) {
  likely_.clear();
  float total = 0;
  float blank = kMinBlankProbability;
  for (uint32_t code = 0; code < scores.size(); code++) {
    if (scores[code] < maxScore - kMaxScoreGap) continue;
    const float odds = std::exp(scores[code] - maxScore);
    total += odds;
    if (code == alphabet_.blank) {
      blank = odds;
    } else {
      likely_.emplace_back(code, odds);
    }
  }
  if (likely_.size() > kMaxClassesAStep) {
    std::ranges::sort(likely_, std::greater(), &std::pair<uint32_t, float>::second);
    likely_.resize(kMaxClassesAStep);
  }

  next_.clear();
  for (const Reading& reading : readings_) {
    keep({reading.hash, reading.link, reading.node, reading.lastCode, reading.odds() * blank / total, 0});
    for (const auto& [code, odds] : likely_) extend(reading, code, odds / total);
  }
  std::ranges::sort(next_, std::greater(), &Reading::odds);
  const float best = next_[0].odds();
  readings_.clear();
  for (Reading& reading : next_) {
    if (readings_.size() == kMaxReadings || reading.odds() < best * kMinOdds) break;
    reading.afterBlank /= best;
    reading.afterCode /= best;
    readings_.push_back(reading);
  }
  step_++;
}

void Decoder::extend(const Reading& reading, uint32_t code, float probability) {
  const bool repeats = code == reading.lastCode;
  if (repeats) {
    // A class held over several steps is one character, as sure as its surest step.
    keep({reading.hash, reading.link, reading.node, code, 0, reading.afterCode * probability});
    if (reading.node == 0 && reading.afterCode > reading.afterBlank) {
      links_[reading.link].probability = std::max(links_[reading.link].probability, probability);
    }
  }
  const float odds = (repeats ? reading.afterBlank : reading.odds()) * probability;
  const uint32_t node = alphabet_.follow(reading.node, code);
  if (node == 0 || odds <= 0) return;
  // One character's classes may be the start of another's.
  const uint64_t hash = mix(reading.hash, code);
  if (!alphabet_.nodes[node].children.empty()) keep({hash, reading.link, node, code, 0, odds});
  if (alphabet_.nodes[node].text.empty()) return;
  links_.push_back({reading.link, node, step_, probability});
  keep({~hash, static_cast<uint32_t>(links_.size() - 1), 0, code, 0, odds});
}

void Decoder::keep(const Reading& reading) {
  const auto same = std::ranges::find(next_, reading.hash, &Reading::hash);
  if (same == next_.end()) return next_.push_back(reading);
  if (reading.odds() > same->odds()) same->link = reading.link;
  same->afterBlank += reading.afterBlank;
  same->afterCode += reading.afterCode;
}

std::vector<Character> Decoder::finish() const {
  const auto whole = std::ranges::find(readings_, 0u, &Reading::node);
  std::vector<Character> characters;
  for (uint32_t at = (whole == readings_.end() ? readings_[0] : *whole).link; at != kNone; at = links_[at].previous) {
    characters.push_back({alphabet_.nodes[links_[at].node].text, links_[at].step, links_[at].probability});
  }
  std::ranges::reverse(characters);
  return characters;
}

}  // namespace pincer::ocr

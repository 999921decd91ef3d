// From the network's scores at each step to a line's likeliest characters: a CTC prefix beam search.
#pragma once

#include "ocr/network/model.h"

namespace pincer::ocr {

struct Character {
  std::u16string text;  // Several units for a syllable or a ligature.
  uint32_t step;        // Where the network gave it.
  float probability;
};

class Decoder {
 public:
  explicit Decoder(const Alphabet& alphabet) : alphabet_(alphabet) {}

  // One step's score for each class, before softmax.
  void add(std::span<const float> scores, float maxScore);
  std::vector<Character> finish() const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  // A character of some reading. Readings that start alike share theirs.
  struct Link {
    uint32_t previous;
    uint32_t node;
    uint32_t step;
    float probability;
  };

  struct Reading {
    uint64_t hash = 0;  // Of its classes, by which readings of the same text are merged.
    uint32_t link = kNone;
    uint32_t node = 0;  // Within an unfinished character.
    uint32_t lastCode = kNone;
    // The odds of all ways to it that end in a blank, and that end in its last class.
    float afterBlank = 1;
    float afterCode = 0;

    float odds() const { return afterBlank + afterCode; }
  };

  void extend(const Reading& reading, uint32_t code, float probability);
  void keep(const Reading& reading);

  const Alphabet& alphabet_;
  std::vector<Link> links_;
  std::vector<Reading> readings_{1};
  std::vector<Reading> next_;
  std::vector<std::pair<uint32_t, float>> likely_;
  uint32_t step_ = 0;
};

}  // namespace pincer::ocr

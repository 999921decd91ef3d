// Stage 1: glyphs become words, each with the way it runs.
#pragma once

#include <span>

#include "layout/page.h"

namespace pincer::layout {

// The way a word runs: 0 to 3 quarter turns anticlockwise from rightward, or this.
inline constexpr int kSlanted = 4;

enum class WordKind : uint8_t {
  Text,
  Number,
  Leader,  // Dots or dashes that lead the eye or draw a line.
  Sign,    // Neither letters nor digits.
};

struct Word {
  uint32_t begin = 0;  // Its glyphs.
  uint32_t end = 0;
  Box box;
  Point origin;
  float size = 0;
  Face face;
  char16_t first = 0;
  char16_t last = 0;
  uint8_t turn = 0;
  uint8_t dots = 0;  // Full stops, counted up to 255.
  WordKind kind = WordKind::Text;
  bool rightToLeft = false;
  bool mathematical = false;
  bool enumerator = false;  // Such as "3.", "(a)" or "iv)".
  bool year = false;

  uint32_t length() const { return end - begin; }
  bool isBullet() const;
};

using Words = std::span<const Word>;

// In the order of the glyphs. A word that is broken at a line's end becomes two.
std::vector<Word> findWords(const Glyphs& glyphs, std::span<const Face> faces);

// The transform under which words of that turn run rightward, and their lines follow downward.
Matrix frameOf(int turn);

// Words of `turn` also get the height of their type, since the heights that fonts declare are erratic.
Word toFrame(Word word, const Matrix& frame, int turn);

}  // namespace pincer::layout

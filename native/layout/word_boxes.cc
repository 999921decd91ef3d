#include "layout/word_boxes.h"

#include "layout/characters.h"
#include "layout/words.h"

namespace pincer::layout {

std::vector<WordBox> findWordBoxes(const Glyphs& glyphs, const Matrix& shown) {
  std::vector<WordBox> boxes;
  const std::vector<Face> faces(glyphs.styles.size());
  for (const Word& word : findWords(glyphs, faces)) {
    if (!isWide(word.first) && !isWide(word.last)) {
      boxes.push_back({word.begin, word.end, shown.apply(word.box)});
      continue;
    }
    for (uint32_t index = word.begin; index < word.end; index++) {
      boxes.push_back({index, index + 1, shown.apply(glyphs.list[index].box)});
    }
  }
  return boxes;
}

Matrix shownFrame(const Box& bounds, int quarterTurns) {
  const Matrix turn = frameOf(quarterTurns);
  const Box turned = turn.apply(bounds);
  return turn.then({1, 0, 0, 1, -turned.left, -turned.bottom});
}

}  // namespace pincer::layout

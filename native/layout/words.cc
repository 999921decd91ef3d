#include "layout/words.h"

#include <cmath>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

constexpr int kDownward = 3;

int turnOf(Point direction) {
  constexpr float kCosine = 0.97f;  // 14 degrees.
  if (std::abs(direction.x) > kCosine) return direction.x > 0 ? 0 : 2;
  if (std::abs(direction.y) > kCosine) return direction.y > 0 ? 1 : kDownward;
  return kSlanted;
}

// Vertical writing has upright glyphs, so only their places show it: runs of them, each right under the last.
std::vector<uint8_t> findStacked(const Glyphs& glyphs) {
  std::vector<uint8_t> stacked(glyphs.list.size());
  if (std::ranges::none_of(glyphs.list, isWide, &Glyph::code)) return stacked;
  std::vector<uint32_t> run;
  const auto endRun = [&] {
    const size_t wide = std::ranges::count_if(run, [&](uint32_t index) { return isWide(glyphs.list[index].code); });
    if (wide >= 3) std::fill(stacked.begin() + run.front(), stacked.begin() + run.back() + 1, true);
    run.clear();
  };
  for (uint32_t index = 0; index < glyphs.list.size(); index++) {
    const Glyph& glyph = glyphs.list[index];
    if (isSpace(glyph.code)) continue;
    if (!run.empty()) {
      const Point from = glyphs.list[run.back()].box.center();
      const Point to = glyph.box.center();
      const float size = glyphs.styleOf(glyph).size;
      const float drop = from.y - to.y;
      if (std::abs(to.x - from.x) > 0.45f * size || drop < 0.2f * size || drop > 3.2f * size) endRun();
    }
    run.push_back(index);
  }
  endRun();
  return stacked;
}

bool isEnumerator(std::span<const Glyph> text) {
  if (text.size() < 2 || text.size() > 6 || !isAnyOf(text.back().code, u".)")) return false;
  const auto label = text.first(text.size() - 1).subspan(text.front().code == '(');
  const auto isRoman = [](char16_t code) { return isAnyOf(code, u"ivx"); };
  if (label.empty() || label.size() > 3) return false;
  return std::ranges::all_of(label, isDigit, &Glyph::code) || std::ranges::all_of(label, isRoman, &Glyph::code) ||
         (label.size() == 1 && isBetween(label[0].code, 'a', 'z'));
}

bool startsWithYear(std::span<const Glyph> text) {
  if (text.size() < 4 || !std::ranges::all_of(text.first(4), isDigit, &Glyph::code)) return false;
  return (text[0].code == '1' && text[1].code == '9') || (text[0].code == '2' && text[1].code == '0');
}

void classify(Word& word, std::span<const Glyph> text) {
  size_t letters = 0, digits = 0, strokes = 0;
  for (const Glyph& glyph : text) {
    if (isBetween(glyph.code, 'a', 'z')) {
      letters++;
      continue;
    }
    word.face.monospace &= !isWide(glyph.code);
    if (isLetter(glyph.code)) {
      letters++;
      word.rightToLeft |= isRightToLeftLetter(glyph.code);
    } else {
      digits += isDigit(glyph.code);
      word.dots += glyph.code == '.' && word.dots < UINT8_MAX;
      strokes += isAnyOf(glyph.code, u".…_-");
      word.mathematical |= isMathSign(glyph.code);
    }
  }
  word.first = text.front().code;
  word.last = text.back().code;
  word.enumerator = isEnumerator(text);
  word.year = startsWithYear(text);

  if (digits > letters && !isLetter(word.first)) word.kind = WordKind::Number;
  if (digits + letters == 0) word.kind = strokes > 3 ? WordKind::Leader : WordKind::Sign;
}

// Type 3 fonts have a scale of their own, so their nominal size may be far from what is drawn.
float plausibleSize(const Word& word) {
  const float advance = (word.turn % 2 ? word.box.height() : word.box.width()) / word.length();
  const float height = word.turn % 2 ? word.box.width() : word.box.height();
  const bool isOff = word.size < advance / 2.5f || word.size > 12 * std::max(advance, height);
  return std::max(0.1f, isOff ? std::max(height, 1.8f * advance) : word.size);
}

bool isFarFrom(const Box& last, const Box& next, float size) {
  return !last.grown(std::max({size, next.width(), next.height()})).touches(next);
}

}  // namespace

bool Word::isBullet() const { return length() == 1 && layout::isBullet(first); }

std::vector<Word> findWords(const Glyphs& glyphs, std::span<const Face> faces) {
  const std::vector<Glyph>& list = glyphs.list;
  const std::vector<uint8_t> stacked = findStacked(glyphs);
  std::vector<Word> words;
  words.reserve(list.size() / 5);
  for (uint32_t index = 0; index < list.size();) {
    if (isSpace(list[index].code)) {
      index++;
      continue;
    }
    Word word;
    word.begin = index;
    word.box = list[index].box;
    const Glyph* main = &list[index];  // Its first letter in its largest type: not a raised mark or a bracket.
    for (index++; index < list.size(); index++) {
      const Glyph& glyph = list[index];
      const Glyph& last = list[index - 1];
      if (isSpace(glyph.code) || last.code == kLineEndHyphen || stacked[index] != stacked[index - 1]) break;
      const float size = glyphs.styleOf(*main).size;
      if (isFarFrom(last.box, glyph.box, size)) break;
      word.box = word.box.joined(glyph.box);
      if (glyph.style == main->style) continue;
      if (glyphs.styleOf(glyph).size > size * (isLetter(glyph.code) && !isLetter(main->code) ? 0.9f : 1.1f)) {
        main = &glyph;
      }
    }
    word.end = index;
    word.size = glyphs.styleOf(*main).size;
    word.face = faces[main->style];
    word.turn = stacked[word.begin] ? kDownward : turnOf(glyphs.styleOf(*main).direction);
    word.size = plausibleSize(word);
    word.origin = main->origin;
    if (stacked[word.begin]) word.origin.x = word.box.center().x - 0.3f * word.size;
    classify(word, std::span(list).subspan(word.begin, word.length()));
    words.push_back(word);
  }
  return words;
}

Matrix frameOf(int turn) {
  constexpr Matrix kFrames[] = {{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0}};
  return kFrames[turn & 3];
}

Word toFrame(Word word, const Matrix& frame, int turn) {
  word.box = frame.apply(word.box);
  word.origin = frame.apply(word.origin);
  if (word.turn == turn) {
    word.box.bottom = word.origin.y - 0.2f * word.size;
    word.box.top = word.origin.y + 0.8f * word.size;
  } else {
    word.origin.y = word.box.center().y - 0.3f * word.size;
  }
  return word;
}

}  // namespace pincer::layout

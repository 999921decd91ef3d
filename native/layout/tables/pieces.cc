#include "layout/tables/pieces.h"

#include <cmath>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

// The share of lines that may be untagged or out of order.
constexpr float kMaxStrayShare = 0.1f;
constexpr size_t kMaxValueWords = 7;
constexpr size_t kMaxMarkLength = 8;
// A note mark is at most this share of its number's size, and this far after it.
constexpr float kMaxMarkScale = 0.85f;
constexpr float kMaxMarkGapEms = 1.5f;
// After words, a mark must also be raised by this.
constexpr float kMinMarkRiseEms = 0.2f;

std::span<const Glyph> textOf(const Word& word, const Glyphs& glyphs) {
  return std::span(glyphs.list).subspan(word.begin, word.length());
}

// "2024", "2024(1)", "2023-24", "31/12/2024" or "31.12.2024"; not "20245" or "2024.5".
bool isPeriod(const Word& word, const Glyphs& glyphs) {
  const auto text = textOf(word, glyphs);
  if (word.year && word.dots == 0) {
    return text.size() == 4 || !isDigit(text[4].code) || glyphs.styleOf(text[4]).size < kMaxMarkScale * word.size;
  }
  if (text.size() < 6 || !isDigit(word.first) || !isDigit(word.last)) return false;
  if (word.dots == 2) return text.size() <= 10 && text[text.size() - 4].code != '.' && text.end()[-3].code != ',';
  return std::ranges::count_if(
             text, [](char16_t code) { return code == '/' || code == '-'; }, &Glyph::code) == 2;
}

bool isMarkOn(const Fragment& mark, const Fragment& number) {
  return mark.words.size() <= 2 && mark.words[0].length() <= kMaxMarkLength &&
         mark.size < kMaxMarkScale * number.size && mark.box.left - number.box.right < kMaxMarkGapEms * number.size;
}

bool belongTogether(const Piece& last, const Piece& next) {
  if (last.tag().cell && last.tag().cell == next.tag().cell && last.isText() && next.isText()) return true;
  if (last.content == Content::Prefix) return next.isValue() || next.content == Content::Period;
  return (last.isValue() && next.content == Content::Suffix) ||
         ((!last.isText() || next.baseline > last.baseline + kMinMarkRiseEms * last.size) && isMarkOn(next, last));
}

}  // namespace

Content contentOf(const Fragment& fragment, const Glyphs& glyphs) {
  const Words words = fragment.words;
  if (words.empty() || words.size() > kMaxValueWords) return Content::Text;
  if (words.size() == 1 && words[0].kind == WordKind::Sign) {
    if (isCurrency(words[0])) return Content::Prefix;
    if (isAnyOf(words[0].first, u"%)")) return Content::Suffix;
    return words[0].isBullet() && !isAnyOf(words[0].first, u"-–*") ? Content::Text : Content::Value;
  }
  const auto isText = [&](const Word& word) {
    return word.kind == WordKind::Text && word.size >= kMaxMarkScale * fragment.size;
  };
  if (std::ranges::any_of(words, isText)) return Content::Text;
  return isPeriod(words[0], glyphs) ? Content::Period : Content::Value;
}

size_t hashOf(const Fragment& fragment, const Glyphs& glyphs) {
  size_t hash = 0;
  for (const Word& word : fragment.words) {
    for (const Glyph& glyph : textOf(word, glyphs)) hash = hash * 131 + glyph.code;
  }
  return hash;
}

bool isBold(const Fragment& fragment) { return fragment.words.front().face.bold; }

float misalignment(const Box& a, const Box& b) {
  return std::min({std::abs(a.left - b.left), std::abs(a.right - b.right), std::abs(a.center().x - b.center().x)});
}

Box boundsOf(std::span<const Piece> pieces) {
  Box box = pieces.front().box;
  for (const Piece& piece : pieces) box = box.joined(piece.box);
  return box;
}

uint16_t TableLine::taggedRow() const {
  uint16_t row = 0;
  for (const Piece& piece : pieces) row = std::max(row, piece.tag().cell ? piece.tag().row : uint16_t{0});
  return row;
}

bool followTags(TableLines lines) {
  size_t strays = 0;
  uint16_t last = 0;
  for (const TableLine& line : lines) {
    const uint16_t row = line.taggedRow();
    strays += row == 0 || (row < last && line.pieces.size() > 1);
    last = std::max(last, row);
  }
  return last > lines.front().taggedRow() && strays <= kMaxStrayShare * lines.size();
}

std::vector<TableLine> toTableLines(Lines lines, const RuleSet& upright, const Glyphs& glyphs) {
  std::vector<TableLine> result;
  result.reserve(lines.size());
  for (const Line& line : lines) {
    std::vector<Piece> pieces;
    pieces.reserve(line.fragments.size());
    for (const Fragment& fragment : line.fragments) {
      const Piece next(fragment.words, glyphs);
      Piece* last = pieces.empty() ? nullptr : &pieces.back();
      if (last && last->isFollowedBy(next) && belongTogether(*last, next) &&
          !upright.separates(last->box.right, next.box.left, next.middle())) {
        *last = Piece(Words(last->words.data(), last->words.size() + next.words.size()), glyphs);
      } else {
        pieces.push_back(next);
      }
    }
    result.push_back({std::move(pieces), line.middle(), line.size});
  }
  return result;
}

}  // namespace pincer::layout

#include "layout/blocks/text_builder.h"

#include <cmath>
#include <utility>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

// Chinese and Japanese characters this close are one word.
constexpr float kTouchingEms = 0.2f;
// A word this much lower is on the next line.
constexpr float kMinNewLineEms = 0.8f;

// Vertical writing often reaches us as one line for each character.
bool touches(const Word& last, const Word& next) {
  if (std::abs(next.origin.y - last.origin.y) > kMaxBaselineShiftEms * std::max(last.size, next.size)) return false;
  const float gap = std::abs(next.box.left - last.box.right);
  return last.end == next.begin ? gap < next.size
                                : isWide(last.last) && isWide(next.first) && gap < kTouchingEms * next.size;
}

bool isHyphen(char16_t code) { return isAnyOf(code, u"-\u00ad\u2010\u2011"); }

// PDFium marks only an ASCII or soft hyphen after a letter, and only if the next line is the next thing drawn.
bool isBrokenUnmarked(const Word& last, const Word& next) {
  return isHyphen(last.last) && last.kind != WordKind::Sign && last.kind != WordKind::Leader &&
         (isLowerCase(next.first) || isDigit(next.first)) && next.origin.y < last.origin.y - kMinNewLineEms * last.size;
}

}  // namespace

void TextBuilder::add(const Word& word, std::u16string_view separator) {
  if (!last_ || touches(*last_, word)) {
    separator = {};
  } else if (last_->last == kLineEndHyphen) {
    const bool wraps = last_->length() > 1 && (last_->end == word.begin || word.origin.y < last_->origin.y);
    if (wraps && separator.size() == 1) separator = {};
    if (!separator.empty()) endHyphen();
  } else if (separator == u" " && isBrokenUnmarked(*last_, word)) {
    // A word that has a hyphen already is broken only at another.
    const auto stem = std::span(source_.glyphs.list).subspan(last_->begin, last_->length() - 1);
    if (std::ranges::none_of(stem, isHyphen, &Glyph::code)) text_.replaceLast(kLineEndHyphen);
    separator = {};
  }
  text_.addSpace(separator);
  const auto lookOf = [&](uint32_t index) {
    return std::pair(source_.glyphs.marksOf(source_.glyphs.list[index]),
                     source_.links.empty() ? nullptr : source_.links[index]);
  };
  for (uint32_t first = word.begin, end = first; first < word.end; first = end) {
    const auto look = lookOf(first);
    do end++;
    while (end < word.end && lookOf(end) == look);
    const auto [marks, link] = look;
    text_.add(std::span(source_.glyphs.list).subspan(first, end - first), marks,
              link ? link->target : std::u16string_view{});
  }
  last_ = &word;
}

void TextBuilder::add(Words words, std::u16string_view separator) {
  for (const Word& word : words) add(word, std::exchange(separator, u" "));
}

void TextBuilder::breakLine(std::u16string_view space) {
  endHyphen();
  text_.addSpace(space);
  last_ = nullptr;
}

MarkedText TextBuilder::finish() {
  endHyphen();
  return std::move(text_);
}

void TextBuilder::endHyphen() {
  if (text_.text().ends_with(kLineEndHyphen)) text_.replaceLast('-');
}

}  // namespace pincer::layout

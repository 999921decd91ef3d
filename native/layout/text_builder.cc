#include "layout/text_builder.h"

#include <cmath>
#include <utility>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

bool isSameTarget(const Link* a, const Link* b) { return a == b || (a && b && a->target == b->target); }

// Vertical writing often reaches us as one line for each character.
bool touches(const Word& last, const Word& next) {
  if (std::abs(next.origin.y - last.origin.y) > 0.72f * std::max(last.size, next.size)) return false;
  const float gap = std::abs(next.box.left - last.box.right);
  return last.end == next.begin ? gap < next.size : isWide(last.last) && isWide(next.first) && gap < 0.2f * next.size;
}

bool isHyphen(char16_t code) { return isAnyOf(code, u"-\u00ad\u2010\u2011"); }

// PDFium marks only an ASCII or soft hyphen after a letter, and only if the next line is the next thing drawn.
bool isBrokenUnmarked(const Word& last, const Word& next) {
  return isHyphen(last.last) && last.kind != WordKind::Sign && last.kind != WordKind::Leader &&
         (isLowerCase(next.first) || isDigit(next.first)) && next.origin.y < last.origin.y - 0.8f * last.size;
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
    if (std::ranges::none_of(stem, isHyphen, &Glyph::code)) text_.back() = kLineEndHyphen;
    separator = {};
  }
  for (uint32_t index = word.begin; index < word.end; index++) {
    const Glyph& glyph = source_.glyphs.list[index];
    const Link* link = source_.links.empty() ? nullptr : source_.links[index];
    const bool hidden = source_.glyphs.styleOf(glyph).hidden;
    // A mark between the halves of a broken word would keep them from being joined.
    const bool isMidWord = separator.empty() && !text_.empty() && text_.back() == kLineEndHyphen;
    const bool changesLink = !isMidWord && !isSameTarget(link, link_);
    if (changesLink) endLink();
    if (hidden_ && !hidden) text_ += kHiddenEnd;
    text_ += std::exchange(separator, {});
    if (hidden && !hidden_) text_ += kHiddenStart;
    if (changesLink && (link_ = link)) text_ += kLinkStart;
    hidden_ = hidden;
    text_ += isBetween(glyph.code, kLinkStart, kLinkEnd) ? kUnknownCharacter : glyph.code;
  }
  last_ = &word;
}

void TextBuilder::add(Words words, std::u16string_view separator) {
  for (const Word& word : words) add(word, std::exchange(separator, u" "));
}

std::u16string TextBuilder::finish() {
  endHyphen();
  endLink();
  if (hidden_) text_ += kHiddenEnd;
  return std::move(text_);
}

void TextBuilder::endLink() {
  if (link_) text_.append(1, kLinkTarget).append(link_->target).append(1, kLinkEnd);
  link_ = nullptr;
}

void TextBuilder::endHyphen() {
  if (!text_.empty() && text_.back() == kLineEndHyphen) text_.back() = '-';
}

}  // namespace pincer::layout

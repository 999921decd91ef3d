#include "text/marked_text.h"

#include "text/glyph.h"

namespace pincer {

MarkedText::MarkedText(std::u16string unmarked) : text_(std::move(unmarked)), inkEnd_(text_.size()) {}

void MarkedText::add(char16_t code, Marks marks, std::u16string_view link) {
  const size_t position = text_.size();
  text_ += code;
  if (isSpace(code)) return;
  if (inkEnd_ < position && !runs_.empty() && runs_.back().end == inkEnd_) {
    const bool isWithinLine = text_.find(u'\n', inkEnd_) == text_.npos;
    const Marks shared = runs_.back().marks & marks & (isWithinLine ? ~0 : ~(kSuper | kSub));
    mark(inkEnd_, position, shared, runs_.back().link == link ? link : u"");
  }
  inkEnd_ = position + 1;
  mark(position, inkEnd_, marks, link);
}

void MarkedText::add(std::span<const Glyph> glyphs, Marks marks, std::u16string_view link) {
  // The first that is no white space settles the space before it. Raised and lowered text goes one at a time, since a
  // line break ends those marks.
  size_t next = 0;
  while (next < glyphs.size()) {
    add(glyphs[next].code, marks, link);
    if (!isSpace(glyphs[next++].code) && !(marks & (kSuper | kSub))) break;
  }
  const size_t start = text_.size();
  text_.resize(start + glyphs.size() - next);
  std::ranges::transform(glyphs.subspan(next), text_.begin() + start, &Glyph::code);
  size_t end = text_.size();
  while (end > start && isSpace(text_[end - 1])) end--;
  if (end == start) return;
  inkEnd_ = end;
  mark(start, end, marks, link);
}

void MarkedText::mark(size_t begin, size_t end, Marks marks, std::u16string_view link) {
  if (marks == 0 && link.empty()) return;
  if (runs_.empty() || runs_.back().end != begin || runs_.back().marks != marks || runs_.back().link != link) {
    runs_.push_back({static_cast<uint32_t>(begin), 0, marks, std::u16string(link)});
  }
  runs_.back().end = static_cast<uint32_t>(end);
}

}  // namespace pincer

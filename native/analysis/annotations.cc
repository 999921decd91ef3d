#include "analysis/annotations.h"

#include "analysis/nearby_text.h"

namespace pincer {
namespace {

constexpr size_t kMaxQuoteUnits = 300;

bool needsCaption(const FormField& field) { return isBlank(field.tooltip); }
bool needsQuote(const Comment& comment) { return !comment.marked.empty(); }

}  // namespace

bool isBlank(std::u16string_view text) { return std::ranges::all_of(text, isSpace); }

bool needsPrintedWords(const Annotations& annotations) {
  return std::ranges::any_of(annotations.fields, needsCaption) || std::ranges::any_of(annotations.comments, needsQuote);
}

void addPrintedWords(Annotations& annotations, const Glyphs& glyphs) {
  if (!needsPrintedWords(annotations)) return;
  const NearbyText nearby(glyphs);
  for (FormField& field : annotations.fields) {
    if (!needsCaption(field)) continue;
    if (field.isButton()) field.caption = nearby.beside(field.box, Side::Right);
    if (field.caption.empty()) field.caption = nearby.beside(field.box, Side::Left);
    if (field.caption.empty()) field.caption = nearby.beside(field.box, Side::Above);
  }
  for (Comment& comment : annotations.comments) {
    if (needsQuote(comment)) comment.quote = nearby.within(comment.marked, kMaxQuoteUnits);
  }
}

}  // namespace pincer

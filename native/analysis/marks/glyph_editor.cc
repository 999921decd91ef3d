#include "analysis/marks/glyph_editor.h"

#include "text/characters.h"
#include "text/joints.h"

namespace pincer::marks {
namespace {

// Layout takes wider glyphs for larger type.
constexpr float kMaxAdvanceEms = 2;

// Keeps the removal of very many stretches in a row linear.
constexpr size_t kMaxRemovedSkipped = 2000;

bool isLineBreak(char16_t code) { return code == '\r' || code == '\n'; }
bool closesPhrase(char16_t code) { return isAnyOf(code, u".,;:)]?!%"); }

PointIndex indexBaselines(const Glyphs& glyphs, const UprightPage& page) {
  std::vector<PointIndex::Entry> entries;
  entries.reserve(glyphs.list.size());
  for (uint32_t index = 0; index < glyphs.list.size(); index++) {
    const Glyph& glyph = glyphs.list[index];
    if (isSpace(glyph.code) || !page.runsForward(glyphs.styleOf(glyph).direction)) continue;
    entries.push_back({{page.upright(glyph.box.center()).x, page.upright(glyph.origin).y}, index});
  }
  return PointIndex(entries);
}

}  // namespace

GlyphEditor::GlyphEditor(Glyphs& glyphs, const UprightPage& page)
    : glyphs_(glyphs), page_(page), index_(indexBaselines(glyphs, page)), removed_(glyphs.list.size()) {}

std::vector<uint32_t> GlyphEditor::find(const Box& area) const {
  std::vector<uint32_t> found;
  index_.forEachIn(area, [&](uint32_t index) { found.push_back(index); });
  std::ranges::sort(found);
  return found;
}

GlyphEditor::Neighbours GlyphEditor::neighboursOf(const Box& area, float reach) const {
  Neighbours nearest;
  const auto middleOf = [&](uint32_t index) { return std::pair(boxOf(index).center().x, index); };
  index_.forEachIn({area.left - reach, area.bottom, area.left, area.top}, [&](uint32_t index) {
    if (!removed_[index] && (!nearest.left || middleOf(index) > middleOf(*nearest.left))) nearest.left = index;
  });
  index_.forEachIn({area.right, area.bottom, area.right + reach, area.top}, [&](uint32_t index) {
    if (!removed_[index] && (!nearest.right || middleOf(index) < middleOf(*nearest.right))) nearest.right = index;
  });
  return nearest;
}

std::optional<uint32_t> GlyphEditor::nextInk(uint32_t index, int step) const {
  for (index += step; index < glyphs_.list.size(); index += step) {
    if (!isSpace(glyphs_.list[index].code)) return index;
  }
  return {};
}

bool GlyphEditor::isContiguous(std::span<const uint32_t> glyphs) const {
  return std::ranges::adjacent_find(glyphs, [&](uint32_t a, uint32_t b) { return nextInk(a, 1) != b; }) == glyphs.end();
}

void GlyphEditor::join(uint32_t first, uint32_t second, bool withSpace) {
  if (first + 1 == second) return;
  for (uint32_t index = first + 1; index < second; index++) removed_[index] = true;
  removed_[second - 1] = !withSpace;
  glyphs_.list[second - 1] = generatedGlyph(' ');
}

void GlyphEditor::remove(uint32_t first, uint32_t last) {
  const std::vector<Glyph>& list = glyphs_.list;
  const auto nextKept = [&](uint32_t index, int step) {
    auto next = nextInk(index, step);
    for (size_t skipped = 0; next && removed_[*next] && skipped < kMaxRemovedSkipped; skipped++)
      next = nextInk(*next, step);
    return next;
  };
  const auto before = nextKept(first, -1);
  const auto after = nextKept(last, 1);
  uint32_t begin = before ? *before + 1 : 0;
  uint32_t end = after.value_or(list.size());
  const auto breaksLine = [&](uint32_t from, uint32_t to) {
    return std::any_of(&list[from], list.data() + to,
                       [&](const Glyph& glyph) { return isLineBreak(glyph.code) && !removed_[&glyph - list.data()]; });
  };
  // One of the two gaps stays, to part what was on either side.
  if (before && after && (breaksLine(begin, first) || last + 1 == end) && !breaksLine(last + 1, end)) {
    begin = first;
  } else if (before && after) {
    end = last + 1;
  }
  std::fill(removed_.begin() + begin, removed_.begin() + end, true);
}

void GlyphEditor::moveAfter(uint32_t first, uint32_t last, uint32_t anchor, bool withSpace) {
  insertions_.push_back({anchor + 1, boxOf(first).left, {&glyphs_.list[first], &glyphs_.list[last] + 1}});
  std::vector<Glyph>& moved = insertions_.back().glyphs;
  if (withSpace) moved.insert(moved.begin(), generatedGlyph(' '));
  remove(first, last);
}

void GlyphEditor::moveBefore(uint32_t first, uint32_t last, uint32_t anchor) {
  moveAfter(first, last, anchor - 1, false);
  insertions_.back().glyphs.push_back(generatedGlyph(' '));
}

std::vector<Glyph> GlyphEditor::typeset(std::u16string_view text, const Box& area, float baseline, uint32_t like) {
  Style style;
  style.size = sizeOf(like);
  style.direction = glyphs_.styleOf(glyphs_.list[like]).direction;
  glyphs_.styles.push_back(style);
  const float advance = std::min(area.width() / text.size(), kMaxAdvanceEms * style.size);
  const Box model = boxOf(like);
  const float rise = baseline - baselineOf(like);
  std::vector<Glyph> written(text.size());
  for (size_t index = 0; index < text.size(); index++) {
    const float left = area.left + index * advance;
    written[index].code = text[index];
    written[index].style = glyphs_.styles.size() - 1;
    written[index].origin = page_.toPage().apply(Point{left, baseline});
    written[index].box = page_.toPage().apply(Box{left, model.bottom + rise, left + advance, model.top + rise});
  }
  return written;
}

void GlyphEditor::write(std::u16string_view text, const Box& area, const Neighbours& neighbours, bool joinsRight) {
  const auto& [left, right] = neighbours;
  const bool isRightNearer = right && (!left || boxOf(*right).left - area.right < area.left - boxOf(*left).right);
  const uint32_t anchor = joinsRight || isRightNearer ? *right : *left;
  const bool isReversed = isRightToLeftLetter(glyphs_.list[anchor].code);
  const bool goesBefore = (anchor == right) != isReversed;
  std::vector<Glyph> written = typeset(text, area, baselineOf(anchor), anchor);

  // Between two glyphs in a row, it takes the place of the gap that the page left for it.
  const bool fillsGap = left && right && nextInk(*left, 1) == right;
  if (fillsGap) join(*left, *right, false);
  const uint32_t before = fillsGap ? *right : anchor + !goesBefore;
  const bool isAfterInk = fillsGap || (before > 0 && !isSpace(glyphs_.list[before - 1].code));
  const bool isBeforeInk = before < glyphs_.list.size() && !isSpace(glyphs_.list[before].code);
  if (isAfterInk && !(left && isAnyOf(glyphs_.list[*left].code, u"$£€([") && fillsGap)) {
    written.insert(written.begin(), generatedGlyph(' '));
  }
  if (isBeforeInk && !joinsRight && !closesPhrase(glyphs_.list[before].code)) written.push_back(generatedGlyph(' '));
  insertions_.push_back({before, isReversed ? -area.left : area.left, std::move(written)});
}

void GlyphEditor::writeLine(std::u16string_view text, const Box& area, uint32_t above) {
  std::vector<Glyph> written = typeset(text, area, area.top - sizeOf(above), above);
  written.insert(written.begin(), {generatedGlyph('\r'), generatedGlyph('\n')});
  uint32_t end = above;
  while (end < glyphs_.list.size() && !isLineBreak(glyphs_.list[end].code)) end++;
  insertions_.push_back({end, page_.bounds.right + page_.bounds.top - area.top, std::move(written)});
}

void GlyphEditor::finish() {
  if (insertions_.empty() && std::ranges::count(removed_, true) == 0) return;
  std::ranges::stable_sort(insertions_, {}, [](const Insertion& next) { return std::pair(next.before, next.left); });
  std::vector<Glyph> list;
  list.reserve(glyphs_.list.size());
  auto insertion = insertions_.begin();
  for (uint32_t index = 0; index <= glyphs_.list.size(); index++) {
    for (; insertion != insertions_.end() && insertion->before == index; ++insertion) {
      const bool repeatsSpace = insertion->glyphs[0].code == ' ' && (list.empty() || isSpace(list.back().code));
      list.insert(list.end(), insertion->glyphs.begin() + repeatsSpace, insertion->glyphs.end());
    }
    if (index < glyphs_.list.size() && !removed_[index]) list.push_back(glyphs_.list[index]);
  }
  glyphs_.list = std::move(list);
}

}  // namespace pincer::marks

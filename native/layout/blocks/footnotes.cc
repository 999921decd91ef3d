#include "layout/blocks/footnotes.h"

#include <map>
#include <numeric>

#include "layout/characters.h"

namespace pincer::layout {
namespace {

// Each is compared with every block.
constexpr size_t kMaxFootnotes = 64;
// A mark's length, its rise over the baseline, and its share of the text's size.
constexpr size_t kMaxMarkLength = 3;
constexpr float kMinRiseEms = 0.2f;
constexpr float kMaxRiseEms = 0.7f;
constexpr float kMaxMarkScale = 0.88f;
// A note is smaller than the text that cites it, and goes on in a block of about its size just below.
constexpr float kMaxNoteScale = 0.96f;
constexpr float kMaxSequelScale = 1.15f;
constexpr float kMaxSequelGapEms = 0.7f;

// The digits and signs from `index` on that are small and raised beside text of that size and baseline.
std::u16string readMark(const Glyphs& glyphs, size_t index, float size, float baseline) {
  std::u16string mark;
  for (; index < glyphs.list.size() && mark.size() < kMaxMarkLength; index++) {
    const Glyph& glyph = glyphs.list[index];
    const float rise = (glyph.origin.y - baseline) / size;
    if (rise < kMinRiseEms || rise > kMaxRiseEms || glyphs.styleOf(glyph).size > kMaxMarkScale * size) break;
    if (!isDigit(glyph.code) && !isAnyOf(glyph.code, u"*∗⋆†‡§")) break;
    mark += glyph.code;
  }
  return mark;
}

// Where each mark is first cited. One that follows a single letter or a digit is more likely a power.
std::map<std::u16string, Point> findCitations(const Glyphs& glyphs) {
  std::map<std::u16string, Point> citations;
  const Glyph* last = nullptr;
  size_t letters = 0;
  for (size_t index = 0; index < glyphs.list.size(); index++) {
    const Glyph& glyph = glyphs.list[index];
    if (isSpace(glyph.code) || isLooseAccent(glyph.code)) continue;
    if (last && last->style != glyph.style && (letters > 2 || isAnyOf(last->code, u".,;:)”\"’?!"))) {
      std::u16string mark = readMark(glyphs, index, glyphs.styleOf(*last).size, last->origin.y);
      if (!mark.empty()) citations.try_emplace(std::move(mark), last->box.center());
    }
    letters = isLetter(glyph.code) ? (last == &glyph - 1 ? letters + 1 : 1) : 0;
    last = &glyph;
  }
  return citations;
}

bool continuesNote(const Block& note, const Block& next) {
  const float gap = note.box.bottom - next.box.top;
  return next.mark.empty() && next.size < kMaxSequelScale * note.size && gap > -note.size &&
         gap < kMaxSequelGapEms * note.size;
}

}  // namespace

std::u16string leadingMark(const Line& line, const Glyphs& glyphs) {
  return line.firstWord().turn == 0 ? readMark(glyphs, line.firstWord().begin, line.size, line.baseline) : u"";
}

std::vector<Block> placeFootnotes(std::vector<Block> blocks, const Glyphs& glyphs) {
  const size_t noteCount = std::ranges::count_if(blocks, [](const Block& block) { return !block.mark.empty(); });
  if (noteCount == 0 || noteCount > kMaxFootnotes) return blocks;
  const auto citations = findCitations(glyphs);
  std::vector<size_t> order(blocks.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<size_t> anchors = order;  // The block that each is to follow.
  for (size_t index = 1; index < blocks.size(); index++) {
    const Block& note = blocks[index];
    if (anchors[index - 1] != index - 1 && continuesNote(blocks[index - 1], note)) anchors[index] = anchors[index - 1];
    const auto cited = citations.find(note.mark);
    if (cited == citations.end()) continue;
    for (size_t citing = 0; citing < index; citing++) {
      const Block& block = blocks[citing];
      if (block.box.contains(cited->second) && note.size < kMaxNoteScale * block.size) anchors[index] = anchors[citing];
    }
  }
  // A note whose citation was not found keeps its place among the others.
  for (size_t index = blocks.size() - 1; index > 0; index--) {
    if (blocks[index - 1].mark.empty() || blocks[index].mark.empty()) continue;
    anchors[index - 1] = std::min(anchors[index - 1], anchors[index]);
  }
  std::ranges::stable_sort(order, {}, [&](size_t index) { return anchors[index]; });
  std::vector<Block> placed;
  for (const size_t index : order) placed.push_back(std::move(blocks[index]));
  return placed;
}

}  // namespace pincer::layout

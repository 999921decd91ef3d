#include <map>

#include "layout/tables/finders.h"

namespace pincer::layout {
namespace {

// Each is compared with every word.
constexpr size_t kMaxTables = 128;
// The tags do not describe the page if more than this share of the words within a table's bounds are not its own.
constexpr float kMaxForeignShare = 0.1f;
// A first or last row of one cell with this many words is a title or a note.
constexpr size_t kMinCaptionWords = 8;

// The number of lines at the start of the range that are captions.
size_t countCaptionLines(auto begin, auto end) {
  auto kept = begin;
  while (kept != end) {
    const CellTag& tag = kept->firstWord().face.tag;
    size_t words = 0;
    auto line = kept;
    for (; line != end && line->firstWord().face.tag.row == tag.row; ++line) {
      for (const Fragment& fragment : line->fragments) {
        if (fragment.words[0].face.tag.cell != tag.cell) return kept - begin;
        words += fragment.words.size();
      }
    }
    if (words < kMinCaptionWords) break;
    kept = line;
  }
  return kept - begin;
}

Lines withoutCaptions(Lines lines) {
  lines = lines.subspan(countCaptionLines(lines.begin(), lines.end()));
  return lines.first(lines.size() - countCaptionLines(lines.rbegin(), lines.rend()));
}

// Lists are often set as tables of a bullet and a text.
bool isList(const Table& table) {
  const auto isItem = [](const auto& row) {
    return row[0].pieces.empty() || (row[0].pieces.size() == 1 && row[0].pieces[0].isMarker());
  };
  return table.columnCount() == 2 && std::ranges::all_of(table.rows, isItem);
}

}  // namespace

std::vector<TakenTable> takeTaggedTables(std::vector<Word>& words, int turn, const Evidence& evidence,
                                         const TextSource& source) {
  std::map<uint16_t, Box> bounds;
  for (const Word& word : words) {
    if (!word.face.tag.cell || word.turn != turn || bounds.size() == kMaxTables) continue;
    Box& box = bounds.try_emplace(word.face.tag.table, word.box).first->second;
    box = box.joined(word.box);
  }
  std::vector<TakenTable> tables;
  for (const auto& entry : bounds) {
    const auto isOwn = [&](const Word& word) { return word.face.tag.table == entry.first && word.face.tag.cell; };
    std::vector<Word> inside;
    std::ranges::copy_if(words, std::back_inserter(inside), [&](const Word& word) {
      return (word.turn == turn || isOwn(word)) && entry.second.contains(word.box.center());
    });
    // Writers leave dot leaders and currency signs untagged.
    const auto isForeign = [&](const Word& word) {
      return !isOwn(word) && word.kind != WordKind::Leader && word.kind != WordKind::Sign;
    };
    if (std::ranges::count_if(inside, isForeign) > kMaxForeignShare * inside.size()) continue;
    const std::vector<Line> all = groupLines(joinWords(inside, evidence.upright));
    const Lines lines = withoutCaptions(all);
    if (lines.empty() || !followTags(toTableLines(lines, evidence.upright, evidence.glyphs))) continue;
    const std::optional<Table> table = buildTable(lines, evidence);
    if (table && holdsCells(*table, evidence.glyphs) && !isList(*table))
      tables.push_back(takeTable(*table, lines, words, source));
  }
  return tables;
}

}  // namespace pincer::layout

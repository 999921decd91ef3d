#include "layout/layout.h"

#include <array>
#include <functional>

#include "layout/blocks/code.h"
#include "layout/blocks/drawing_order.h"
#include "layout/blocks/footnotes.h"
#include "layout/blocks/links.h"
#include "layout/blocks/paragraphs.h"
#include "layout/columns.h"
#include "layout/tables/finders.h"
#include "layout/word_boxes.h"

namespace pincer::layout {
namespace {

// The ways that the words run, the most used first.
std::array<int, 4> rankTurns(Words words) {
  std::array<size_t, kSlanted + 1> lengths{};
  for (const Word& word : words) lengths[word.turn] += word.length();
  std::array turns{0, 1, 2, 3};
  std::ranges::stable_sort(turns, std::greater(), [&](int turn) { return lengths[turn]; });
  return turns;
}

// A right-to-left page is mirrored, so that no later stage needs to know.
Matrix readingFrame(Words words, int turn) {
  int balance = 0;
  for (const Word& word : words) {
    if (word.turn == turn && word.kind == WordKind::Text) balance += word.rightToLeft ? 1 : -1;
  }
  return frameOf(turn).then({balance > 0 ? -1.f : 1.f, 0, 0, 1});
}

// Frames only turn and mirror.
Matrix inverse(const Matrix& frame) { return {frame.a, frame.c, frame.b, frame.d}; }

void transform(Block& block, const Matrix& matrix) {
  block.box = matrix.apply(block.box);
  for (Box& box : block.boxes) box = matrix.apply(box);
  for (auto& row : block.rows) {
    for (Cell& cell : row) cell.box = matrix.apply(cell.box);
  }
}

Fragment placeOf(TakenTable& table) {
  Fragment place;
  place.box = table.block.box;
  place.size = table.block.size;
  place.baseline = place.box.top - place.size;
  place.order = table.order;
  place.table = &table.block;
  return place;
}

// Level rules and the edges of shading together.
RuleSet withShadeEdges(const RuleSet& rules, const RuleSet& edges) {
  std::vector<Rule> level(rules.all().begin(), rules.all().end());
  level.insert(level.end(), edges.all().begin(), edges.all().end());
  return RuleSet(std::move(level));
}

std::vector<Block> writeFlows(std::span<const Flow> flows, const Evidence& evidence, const Figures& figures,
                              const TextSource& source, bool typewritten) {
  std::vector<Block> blocks;
  ParagraphWriter paragraphs(source, typewritten, blocks);
  for (const Lines flow : flows) {
    paragraphs.startFlow(flow);
    size_t next = 0;
    const auto addTable = [&](Block table) {
      paragraphs.flush();
      blocks.push_back(std::move(table));
    };
    const auto addUpTo = [&](size_t end) {
      while (next < end) {
        const auto text = flow.begin() + next;
        const auto table = std::find_if(text, flow.begin() + end, std::mem_fn(&Line::table));
        for (Line& line : followDrawingOrder({text, table}, figures)) paragraphs.add(std::move(line));
        next = table - flow.begin();
        if (next < end) addTable(std::move(*flow[next++].table()));
      }
    };
    for (const AlignedTable& found : findAlignedTables(flow, evidence, figures)) {
      addUpTo(found.first);
      addTable(toBlock(found.table, source));
      next = found.last;
    }
    addUpTo(flow.size());
  }
  paragraphs.flush();
  demoteFalseItems(blocks);
  return blocks;
}

// Lays out the words that run one way, and leaves the others in `remaining`.
std::vector<Block> layOutTurn(std::vector<Word>& remaining, int turn, const Page& page, const TextSource& source) {
  const Matrix frame = readingFrame(remaining, turn);
  std::vector<Word> words;
  words.reserve(remaining.size());
  for (const Word& word : remaining) words.push_back(toFrame(word, frame, turn));
  const Rules rules = findRules(page.drawing.rules, frame);
  const Figures figures(page.drawing.curves, frame);

  const RuleSet edges = withShadeEdges(rules.level, findShadeEdges(page.drawing.shades, frame));
  const Evidence evidence{source.glyphs, rules.level, rules.upright, edges};

  std::vector<TakenTable> tables = takeRuledTables(words, turn, evidence, figures, source);
  std::ranges::move(takeTaggedTables(words, turn, evidence, source), std::back_inserter(tables));
  std::erase_if(remaining, [&](const Word& word) {
    return word.turn == turn || !std::ranges::binary_search(words, word.begin, {}, &Word::begin);
  });
  std::erase_if(words, [&](const Word& word) { return word.turn != turn; });

  std::vector<Fragment> fragments = joinWords(words, rules.upright);
  for (TakenTable& table : tables) fragments.push_back(placeOf(table));
  std::vector<Block> blocks = writeFlows(findFlows(std::move(fragments), rules.level), evidence, figures, source,
                                         isTypewritten(words, source.glyphs));
  for (Block& block : blocks) transform(block, inverse(frame));
  return placeFootnotes(std::move(blocks), source.glyphs);
}

// Watermarks and the labels of maps, as they were drawn.
Block slantedBlock(Words words, const TextSource& source) {
  Block block;
  block.box = words.front().box;
  block.size = words.front().size;
  block.lineCount = 1;
  block.aside = true;
  TextBuilder text(source);
  for (const Word& word : words) {
    text.add(word, u" ");
    block.box = block.box.joined(word.box);
  }
  block.text = text.finish();
  return block;
}

}  // namespace

std::vector<Block> layOut(const Glyphs& glyphs, const Page& page) {
  const TextSource source{glyphs, findLinkedGlyphs(glyphs, page.links)};
  std::vector<Word> words = findWords(glyphs, page.faces);
  std::vector<Block> blocks;
  for (const int turn : rankTurns(words)) {
    if (std::ranges::find(words, turn, &Word::turn) == words.end()) continue;
    const bool aside = !blocks.empty();
    for (Block& block : layOutTurn(words, turn, page, source)) blocks.emplace_back(std::move(block)).aside = aside;
  }
  if (!words.empty()) blocks.push_back(slantedBlock(words, source));

  const Matrix shown = shownFrame(page.bounds, page.quarterTurns);
  for (Block& block : blocks) transform(block, shown);
  return blocks;
}

}  // namespace pincer::layout

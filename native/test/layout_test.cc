// Runs each stage of layout on made-up glyphs, with no PDF. Prints a line of TAP for each check.
#include "layout/layout.h"

#include <cstdio>
#include <random>

#include "layout/columns.h"
#include "layout/tables/finders.h"

namespace pincer::layout {
namespace {

using Rows = std::vector<std::vector<std::u16string>>;
using Texts = std::vector<std::u16string>;

constexpr std::u16string_view kProse = u"grain and salt go up the north road";

// A page in a font whose glyphs are half an em wide.
struct Sheet {
  Glyphs glyphs;
  Page page{{0, 0, 612, 792}, 0, {Face{}}, {}, {}};

  // `step` leads from one glyph to the next, in ems.
  Sheet& show(std::u16string_view text, Point at, Style style = {10}, Point step = {0.5f, 0}) {
    glyphs.styles.push_back(style);
    page.faces.emplace_back();
    const uint32_t index = glyphs.styles.size() - 1;
    for (const char16_t code : text) {
      glyphs.list.push_back(
          {code, false, 0, index, at, {at.x, at.y - 2, at.x + style.size / 2, at.y + style.size - 2}});
      at = {at.x + step.x * style.size, at.y + step.y * style.size};
    }
    if (text.back() != kLineEndHyphen) glyphs.list.push_back({u' ', true, 0, 0, {}, {}});
    return *this;
  }

  Sheet& showRows(const Rows& rows) {
    for (size_t row = 0; row < rows.size(); row++) {
      for (size_t column = 0; column < rows[row].size(); column++) {
        if (!rows[row][column].empty()) show(rows[row][column], {105.f + 100 * column, 700.f - 20 * row});
      }
    }
    return *this;
  }

  std::vector<Word> words() const {
    std::vector<Word> found = findWords(glyphs, page.faces);
    for (Word& word : found) word = toFrame(word, {}, 0);
    return found;
  }

  Texts texts() const {
    Texts found;
    for (const Block& block : layOut(glyphs, page)) found.push_back(block.text.text());
    return found;
  }
};

Rows textsOf(const Block& table) {
  Rows rows;
  for (const auto& row : table.rows) {
    Texts& texts = rows.emplace_back();
    for (const Cell& cell : row) texts.push_back(cell.text.text());
  }
  return rows;
}

int checks = 0;

void check(bool holds, const char* name) { std::printf("%sok %d - %s\n", holds ? "" : "not ", ++checks, name); }

void testWords() {
  const auto words = Sheet().show(u"1,250 iv) ..... salt", {72, 700}).words();
  check(words.size() == 4 && words[0].kind == WordKind::Number && words[1].enumerator &&
            words[2].kind == WordKind::Leader && words[3].kind == WordKind::Text,
        "words: kinds");
  const Sheet stacked =
      Sheet().show(u"左側の行", {480, 700}, {10}, {0, -1}).show(u"右側の行", {500, 700}, {10}, {0, -1});
  check(stacked.words()[0].turn == 3, "words: stacked characters run downward");
  check(stacked.texts() == Texts{u"右側の行", u"左側の行"}, "layout: vertical lines are read from the right");
}

void testRules() {
  const Box strokes[] = {{0, 50, 40, 50}, {41, 50.5f, 90, 50.5f}, {200, 50, 260, 50}, {10, 0, 10, 80}};
  const Rules rules = findRules(strokes, {});
  check(rules.level.all().size() == 2 && rules.upright.all().size() == 1, "rules: strokes in a row are one");
  check(rules.level.separates(40, 60, 70) && !rules.level.separates(40, 60, 150), "rules: a gap stays open");
}

void testLines() {
  const auto words = Sheet().show(u"far", {300, 700}).show(u"one two", {72, 700}).show(u"below", {72, 688}).words();
  const auto lines = groupLines(joinWords(words, {}));
  check(lines.size() == 2 && lines[0].fragments.size() == 2 && lines[0].firstWord().first == 'o', "lines: by place");
  check(joinWords(words, RuleSet({{89, 0, 800}})).size() == 4, "lines: a rule parts two words");
}

void testColumns() {
  Sheet sheet;
  for (float y = 700; y > 640; y -= 12) sheet.show(kProse, {72, y}).show(kProse, {300, y});
  const auto words = sheet.words();
  const auto flows = findFlows(joinWords(words, {}), {});
  check(flows.size() == 2 && flows[0].size() == 5 && flows[1][0].box.left == 300, "columns: prose drawn across");
}

void testTables() {
  const Rows rows{{u"Item", u"Debit", u"Credit"}, {u"Rope", u"25", u""}, {u"Tar", u"", u"40"}, {u"Oars", u"7", u"9"}};
  const Sheet sheet = Sheet().showRows(rows);
  const TextSource source{sheet.glyphs, {}};
  std::vector<Word> words = sheet.words();
  const auto flows = findFlows(joinWords(words, {}), {});
  const RuleSet none;
  const Evidence bare{sheet.glyphs, none, none, none};
  const auto found = findAlignedTables(flows[0], bare, {{}, {}});
  check(flows.size() == 1 && found.size() == 1 && textsOf(toBlock(found[0].table, source)) == rows,
        "aligned tables: cells");
  const Box curve[] = {{150, 650, 300, 700}};
  check(findAlignedTables(flows[0], bare, {curve, {}}).empty(), "aligned tables: not the labels of a chart");

  std::vector<Box> grid;
  for (float x = 100; x <= 400; x += 100) grid.push_back({x, 634, x, 714});
  for (float y = 634; y <= 714; y += 20) grid.push_back({100, y, 400, y});
  const Rules rules = findRules(grid, {});
  const auto ruled =
      takeRuledTables(words, 0, {sheet.glyphs, rules.level, rules.upright, rules.level}, {{}, {}}, source);
  check(ruled.size() == 1 && textsOf(ruled[0].block) == rows && words.empty(), "ruled tables: take their words");
}

void testText() {
  check(Sheet().show(u"an inter\ufffe", {72, 700}).show(u"national", {72, 688}).texts() ==
            Texts{u"an inter\ufffenational"},
        "text: a broken word keeps its mark");
  const Sheet hiding = Sheet().show(u"seen", {72, 700}).show(u"un seen", {97, 700}, {10, {1, 0}, true});
  const std::vector<Run> runs = layOut(hiding.glyphs, hiding.page)[0].text.runs();
  check(runs.size() == 1 && runs[0].begin == 5 && runs[0].end == 12 && runs[0].marks == kHidden,
        "text: hidden words are one run");
}

// Words and rules at random, in a few places and sizes so that they also line up.
Sheet scatter(unsigned seed) {
  std::mt19937 random(seed);
  const auto pick = [&](unsigned count) { return static_cast<float>(random() % count); };
  const std::u16string_view texts[] = {kProse,      u"12", u"3.5", u"•",    u"1.", u"x = y", u"שלום",    u"日本語",
                                       u"ab\ufffe", u"-",  u"$",   u"2024", u"%",  u"(a b)", u"Net sum", u"1,250"};
  const Point directions[] = {{0, 1}, {-1, 0}, {0, -1}, {0.7f, 0.7f}};
  Sheet sheet;
  const unsigned columns = 2 + pick(8), rows = 2 + pick(28);
  for (int count = pick(std::min(150u, 2 * columns * rows)); count > 0; count--) {
    const Style style{pick(5) ? 10 : pick(30), pick(9) ? Point{1, 0} : directions[random() % 4], pick(9) == 0};
    sheet.show(texts[random() % std::size(texts)],
               {60 * pick(columns) + (pick(4) ? 0 : pick(40)), 12 * pick(rows) + (pick(5) ? 0 : pick(9))}, style);
    sheet.page.faces.back() = {pick(5) == 0, false, pick(5) == 0};
    const uint16_t row = 30 - sheet.glyphs.list.end()[-2].origin.y / 12;
    if (seed % 5 == 0) sheet.page.faces.back().tag = {1, row, static_cast<uint16_t>(count), pick(9) == 0};
  }
  for (int count = seed % 2 * 30; count > 0; count--) {
    const Point from{60 * pick(9) - 3, 12 * pick(30) - 3};
    sheet.page.drawing.rules.push_back(Box::between(from, count % 2 ? Point{from.x, 400} : Point{600, from.y}));
  }
  return sheet;
}

std::u16string sortedInk(std::u16string text) {
  std::ranges::replace(text, kLineEndHyphen, u'-');
  std::erase_if(text, isSpace);
  std::ranges::sort(text);
  return text;
}

// Whether the cells of a table, placed as in HTML, cover each place of a rectangle once.
bool isRectangle(const Block& block) {
  std::vector<size_t> depths;  // For each column, the rows that are covered.
  for (size_t row = 0; row < block.rows.size(); row++) {
    size_t column = 0;
    for (const Cell& cell : block.rows[row]) {
      while (column < depths.size() && depths[column] > row) column++;
      if (row == 0) depths.resize(column + cell.colSpan);
      for (int count = 0; count < cell.colSpan; count++) {
        if (column == depths.size() || depths[column] != row) return false;
        depths[column++] += cell.rowSpan;
      }
    }
  }
  return std::ranges::count(depths, block.rows.size()) == std::ssize(depths);
}

void testEveryGlyphIsKept() {
  bool areRectangles = true;
  unsigned seed = 0;
  for (; seed < 2000; seed++) {
    const Sheet sheet = scatter(seed);
    std::u16string written;
    for (const Block& block : layOut(sheet.glyphs, sheet.page)) {
      written += block.text.text();
      areRectangles &= isRectangle(block);
      for (const auto& row : block.rows) {
        for (const auto& cell : row) written += cell.text.text();
      }
    }
    if (sortedInk(written) != sortedInk(toText(sheet.glyphs).text())) break;
  }
  check(areRectangles, "layout: each table of a random page is a whole grid");
  check(seed == 2000, "layout: each glyph of a random page is written once");
}

}  // namespace
}  // namespace pincer::layout

int main() {
  using namespace pincer::layout;
  for (const auto test : {testWords, testRules, testLines, testColumns, testTables, testText, testEveryGlyphIsKept})
    test();
  std::printf("1..%d\n", checks);
}

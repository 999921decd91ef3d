#include <cmath>
#include <functional>

#include "layout/blocks/code.h"
#include "layout/characters.h"
#include "layout/tables/finders.h"

namespace pincer::layout {
namespace {

// A cell with more numbers than this is a panel that holds a table or a chart of its own,
constexpr ptrdiff_t kMaxCellValues = 5;
// and one with more lines than this is a column of prose, as in a newspaper.
constexpr size_t kMaxCellLines = 30;
// The share of cells that must have text: if only alignment shows the table, and if more does.
constexpr float kMinDensity = 0.4f;
constexpr float kMinMarkedDensity = 0.25f;
// A cell is aligned with the one above within this. Numbers may have a bracket or a sign that hangs out.
constexpr float kValueAlignedEms = 0.7f;
constexpr float kTextAlignedEms = 0.2f;
// The share of cells that must be. The loose spaces of justified prose line up now and then.
constexpr float kMinAlignedIfRuled = 0.4f;
constexpr float kMinAligned = 0.6f;
constexpr float kMinAlignedIfProse = 0.85f;
// A rule runs across the table if it passes this share of its width.
constexpr float kMinRuleShare = 0.8f;
// Two columns are more often a list or a form, unless this share of the rows end in a number.
constexpr float kMinValueRows = 0.7f;
constexpr size_t kMinLeaderDots = 5;
constexpr float kMaxCrowdedShare = 0.08f;
constexpr size_t kMinTicks = 5;
constexpr size_t kMaxPageDigits = 4;
// The shares of cells that may be panels, columns of prose and formulas.
constexpr float kMaxPanelShare = 1 / 6.f;
constexpr float kMaxArticleShare = 1 / 8.f;
constexpr float kMaxFormulaShare = 1 / 6.f;
// The shares that must be numbers: in an account, in monospaced lines, and in a table of two rows.
constexpr float kMinAccountShare = 0.25f;
constexpr float kMinMonospacedShare = 0.66f;
constexpr float kMinTwoRowShare = 1 / 3.f;
// Without rules, the fewest rows of a table, and of one with two columns.
constexpr size_t kMinRows = 3;
constexpr size_t kMinTwoColumnRows = 4;

float alignedShare(const Table& table) {
  size_t pairs = 0, aligned = 0;
  const size_t firstRow = table.rows.size() - table.headerRows > 2 ? table.headerRows : 0;
  for (size_t column = 1; column < table.columnCount(); column++) {
    const Piece* above = nullptr;
    for (const auto& row : std::span(table.rows).subspan(firstRow)) {
      if (row[column].pieces.empty() || row[column].colSpan > 1) continue;
      const Piece& piece = row[column].pieces[0];
      if (above) {
        pairs++;
        aligned +=
            misalignment(above->box, piece.box) < (piece.isText() ? kTextAlignedEms : kValueAlignedEms) * piece.size;
      }
      above = &piece;
    }
  }
  return aligned / static_cast<float>(std::max<size_t>(1, pairs));
}

bool isFormula(const Slot& slot) {
  return std::ranges::any_of(slot.pieces,
                             [](const Piece& piece) { return std::ranges::any_of(piece.words, &Word::mathematical); });
}

// No page has such a number.
bool isAmount(const Slot& slot) {
  if (!slot.isValue()) return false;
  const Word& word = slot.pieces[0].words[0];
  return isCurrency(word) || (word.kind == WordKind::Number && word.dots < 2 && word.length() > kMaxPageDigits);
}

// Numbers down the side with little but the same numbers beside them are the scales of charts.
bool isAxis(const Table& table, const Glyphs& glyphs) {
  size_t ticks = 0, others = 0;
  for (const auto& row : table.rows) {
    const auto tick = std::ranges::find_if(row, [](const Slot& slot) { return !slot.pieces.empty(); });
    if (tick == row.end() || !tick->pieces[0].isValue()) continue;
    const size_t hash = hashOf(tick->pieces[0], glyphs);
    ticks++;
    others += std::any_of(tick + 1, row.end(), [&](const Slot& slot) {
      return !slot.pieces.empty() && hashOf(slot.pieces[0], glyphs) != hash;
    });
  }
  return ticks >= kMinTicks && 2 * ticks > table.rows.size() && 2 * others < ticks;
}

// It holds what stands apart on one line, so there may be more columns than were found.
bool isCrowded(const Slot& slot) {
  const auto areApart = [](const Piece& last, const Piece& next) {
    return std::abs(last.baseline - next.baseline) < last.size / 2 && !last.isMarker() && !last.isTick() &&
           last.content != Content::Prefix && next.content != Content::Suffix;
  };
  return std::ranges::adjacent_find(slot.pieces, areApart) != slot.pieces.end();
}

bool hasLeaders(const Line& line) {
  size_t dots = 0;
  for (const Fragment& fragment : line.fragments) {
    for (const Word& word : fragment.words) dots += word.dots > 3 || word.length() == 1 ? word.dots : 0;
  }
  return dots >= kMinLeaderDots;
}

// Rules across the table: between its lines, and just outside it.
std::pair<size_t, size_t> countRules(Lines lines, const Box& box, const RuleSet& edges) {
  const auto count = [&](float low, float high) -> size_t {
    return std::ranges::count_if(edges.between(low, high), [&](const Rule& rule) {
      return overlapOf({rule.from, 0, rule.to, 0}, box) > kMinRuleShare * box.width();
    });
  };
  const size_t inner = count(lines.back().middle(), lines.front().middle());
  return {inner, count(box.bottom - lines.back().size, box.top + lines.front().size) - inner};
}

// Accounts rule their columns of amounts, and not their labels.
bool isHeaderUnderlined(const Table& table, const RuleSet& level) {
  if (table.headerRows == 0) return false;
  const Slot& first = table.rows[table.headerRows - 1].back();
  const Slot& heading = first.pieces.empty() ? table.rows[0].back() : first;
  if (heading.pieces.empty()) return false;
  const Piece& piece = heading.pieces.back();
  return level.separates(piece.baseline - piece.size, piece.baseline, piece.box.center().x);
}

}  // namespace

bool holdsCells(const Table& table, const Glyphs& glyphs) {
  const size_t filled = table.filledCells();
  const size_t panels = table.countCells(
      [](const Slot& slot) { return std::ranges::count_if(slot.pieces, &Piece::isNumeric) > kMaxCellValues; });
  const size_t articles = table.countCells([](const Slot& slot) { return slot.pieces.size() > kMaxCellLines; });
  return table.fullRows() >= 2 && table.density() >= kMinMarkedDensity && panels <= kMaxPanelShare * filled &&
         articles < kMaxArticleShare * filled && !isAxis(table, glyphs);
}

bool isPlausible(const Table& table, Lines lines, const Evidence& evidence) {
  const size_t filled = table.filledCells();
  const size_t numbers = table.countCells(std::mem_fn(&Slot::isValue));
  const size_t rows = table.fullRows();
  const auto [innerRules, outerRules] = countRules(lines, table.box, evidence.edges);
  const bool isAccount = numbers >= kMinAccountShare * filled && isHeaderUnderlined(table, evidence.level);
  const bool isRuled =
      (innerRules > 0 && rows >= 2 && (rows > 2 || table.columnCount() > 2)) || (isAccount && numbers > 1);
  const bool isLabelled =
      2 * std::ranges::count_if(table.rows, [](const auto& row) { return !row[0].isFree() && !row[0].isValue(); }) >=
      std::ssize(table.rows);
  const auto most = [&](auto test) { return 2 * std::ranges::count_if(lines, test) > std::ssize(lines); };
  if (table.density() < (isLabelled && isRuled && 2 * numbers > filled ? kMinMarkedDensity : kMinDensity)) return false;
  if ((isAccount ? 3 : 2) * rows < table.rows.size()) return false;
  const bool mayBeProse =
      2 * table.countCells([](const Slot& slot) { return slot.pieces[0].startsLowerCase(); }) > filled;
  const bool isFramed = isRuled && innerRules + outerRules > 1;
  const float minAligned = isRuled ? kMinAlignedIfRuled : (mayBeProse ? kMinAlignedIfProse : kMinAligned);
  if (alignedShare(table) < minAligned && !(isLabelled && isRuled && 2 * numbers >= filled) &&
      !(isAccount && rows <= 3))
    return false;
  // A value beside the wrong label is worse than no table.
  if (isAxis(table, evidence.glyphs) || table.countCells(isCrowded) > (isFramed ? 2 : 1) * kMaxCrowdedShare * filled)
    return false;
  if (isFramed) return true;
  if (table.countCells(isFormula) > kMaxFormulaShare * filled ||
      (numbers < kMinMonospacedShare * filled && most(isCode)))
    return false;
  // A list of contents, with one number to a line, reads as well line by line.
  const size_t values = std::ranges::count_if(table.rows, [](const auto& row) {
    return std::count_if(row.begin() + 1, row.end(), std::mem_fn(&Slot::isValue)) > (row.size() > 2);
  });
  if (most(hasLeaders) && !isAccount && 2 * table.countCells(isAmount) < rows &&
      (table.columnCount() == 2 || 2 * values < rows))
    return false;
  if (isRuled) return true;
  if (table.columnCount() > 2)
    return rows >= kMinRows || (rows == 2 && filled >= 6 && numbers >= kMinTwoRowShare * filled);
  return rows >= kMinTwoColumnRows && values >= kMinValueRows * rows;
}

}  // namespace pincer::layout

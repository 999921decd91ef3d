#include "layout/tables/heading_ranges.h"

#include <cmath>

namespace pincer::layout {
namespace {

// In a wider table a heading covers only what its text does, which keeps the work near-linear.
constexpr size_t kMaxColumns = 200;
// A heading reaches at most this many columns to each side of its text, unless a rule shows more.
constexpr size_t kMaxReach = 12;
// Text covers a column if it overlaps this share of the narrower of the two.
constexpr float kMinOverlap = 0.3f;
// A heading stands over another that is at least this much lower.
constexpr float kMinDropEms = 0.75f;
// The lines of a wrapped heading are no further apart, and are aligned this well.
constexpr float kMaxWrapPitchEms = 1.5f;
constexpr float kWrapAlignedEms = 0.3f;
// How far a heading may be from the centre of its columns: in ems, or as a share of their width if that is more.
constexpr float kCentredEms = 1;
constexpr float kCentredShare = 0.1f;
constexpr float kFlushEms = 0.6f;
// A column of labels that is wider than this may reach under the next one's heading.
constexpr float kWideLabelEms = 12;

// A choice scores one for each column that it covers, less one for each em that it is off centre, and these.
constexpr float kRepeatGain = 1.5f;
constexpr float kAlikeGain = 0.4f;  // For as many columns as the heading before.
constexpr float kFlushCost = 0.8f;
constexpr float kFlushGainPerColumn = 0.1f;
constexpr float kMaxOffsetCost = 1.5f;
constexpr float kOverlapCost = 20;
// An offset that the free room left of the numbers explains counts for this share.
constexpr float kExplainedOffsetShare = 0.25f;

struct Range {
  size_t first;
  size_t last;

  size_t count() const { return last - first + 1; }
};

struct Choice : Range {
  float score;
  size_t previous = 0;  // The best choice for the piece before, given this one.
};

// The choices for one piece.
class RangeFinder {
 public:
  RangeFinder(const Piece& piece, std::span<const Piece> line, const Headings& headings)
      : piece_(piece), line_(line), headings_(headings), columns_(headings.columns), core_(findCore()) {}

  std::vector<Choice> find() {
    if (columns_.size() > kMaxColumns) return {{core_, 0}};
    std::optional<Range> range = findWalled();
    if (!range) range = findUnderlined();
    if (range) return {{*range, 1.f * range->count()}};
    addNarrow();
    addWide();
    return std::move(choices_);
  }

 private:
  Box boxOf(size_t column) const { return {columns_[column].left, 0, columns_[column].right, 0}; }

  // The body's text and the headings so far, in those columns.
  Box extentOf(Range range) const {
    Box box = boxOf(range.first).joined(boxOf(range.last));
    for (const size_t column : {range.first, range.last}) {
      const Heading* top = headings_.topAt(column);
      if (!top || top->first < range.first || top->last > range.last) continue;
      box = box.joined(top->box());
    }
    return box;
  }

  bool isWalled(size_t column) const {
    return isRuledAt(columns_[column], piece_.middle(), headings_.evidence.upright);
  }

  // The columns that the text itself lies over; or if none, the nearest, with `isInGap_` set.
  Range findCore() {
    const size_t nearest = headings_.nearestColumn(piece_.box.center().x);
    const auto isUnder = [&](size_t column) {
      const Box box = extentOf({column, column});
      if (column == 0 && box.width() > kWideLabelEms * piece_.size && piece_.box.left > box.center().x && !isWalled(1))
        return false;
      return overlapOf(box, piece_.box) > kMinOverlap * std::min(box.width(), piece_.box.width());
    };
    Range core{nearest, nearest};
    while (core.first > 0 && !isWalled(core.first) && isUnder(core.first - 1)) core.first--;
    while (core.last + 1 < columns_.size() && !isWalled(core.last + 1) && isUnder(core.last + 1)) core.last++;
    if (isUnder(nearest)) return core;
    if (core.first == nearest && core.last > nearest) core.first++;
    if (core.last == nearest && core.first < nearest) core.last--;
    isInGap_ = core.first == nearest && core.last == nearest;
    return core;
  }

  // It heads the labels, and is flush with them.
  bool isStub() const {
    return core_.first == 0 && !columns_[0].numeric && piece_.box.left < columns_[0].left + piece_.size;
  }

  // Whether the column has a heading that this one can stand over.
  bool isAboveHeading(size_t column) const {
    const Heading* top = headings_.topAt(column);
    return top && piece_.middle() - top->pieces.front().middle() > kMinDropEms * piece_.size;
  }

  // Whether it is a column of numbers with no heading of its own, such as the shares beside some amounts.
  bool isUnheaded(size_t column) const {
    const auto isOver = [&](const Piece& other) {
      return std::abs(other.box.center().x - piece_.box.center().x) > piece_.size &&
             headings_.nearestColumn(other.box.center().x) == column;
    };
    const auto hasHeading = [&](const TableLine& line) {
      const bool isOverGroups = line.middle > piece_.middle() + piece_.size && line.pieces.size() < line_.size();
      return !isOverGroups && std::ranges::any_of(line.pieces, isOver);
    };
    return columns_[column].numeric && !headings_.topAt(column) && std::ranges::none_of(line_, isOver) &&
           std::ranges::none_of(headings_.lines, hasHeading);
  }

  // Whether no other text at about this height lies between those places.
  bool isAloneBetween(float left, float right) const {
    const auto isOther = [&](const Piece& other) {
      const float x = other.box.center().x;
      return x > left && x < right && overlapOf(other.box, piece_.box) <= 0;
    };
    return std::ranges::none_of(line_, isOther);
  }

  bool isAnotherHeadingIn(float left, float right) const {
    return std::ranges::any_of(headings_.lines, [&](const TableLine& line) {
      if (std::abs(line.middle - piece_.middle()) > kMinDropEms * piece_.size) return false;
      return std::ranges::any_of(line.pieces, [&](const Piece& other) {
        return other.box.center().x > left && other.box.center().x < right && overlapOf(other.box, piece_.box) <= 0;
      });
    });
  }

  // In a grid, a cell reaches as far as the rules that part its columns elsewhere are missing.
  std::optional<Range> findWalled() const {
    Range range = core_;
    const auto isOpen = [&](size_t column) { return columns_[column].ruled && !isWalled(column); };
    while (range.first > 0 && isOpen(range.first)) range.first--;
    while (range.last + 1 < columns_.size() && isOpen(range.last + 1)) range.last++;
    const bool endsRight = range.last + 1 == columns_.size();
    const bool startsWalled = range.first > 0 && isWalled(range.first),
               endsWalled = !endsRight && isWalled(range.last + 1);
    if (!(startsWalled || range.first == 0) || !(endsWalled || endsRight)) return {};
    if (!startsWalled && !endsWalled &&
        !(isGrid(columns_) && line_.size() == 1 &&
          headings_.evidence.upright.separates(-INFINITY, columns_[0].left, piece_.middle())))
      return {};
    const float right = endsRight ? INFINITY : columns_[range.last + 1].start;
    if (!isAloneBetween(range.first > 0 ? columns_[range.first].start : -INFINITY, right)) return {};
    return range;
  }

  const Rule* findRuleBelow() const {
    float floor = headings_.bodyMiddle;
    for (size_t column = core_.first; column <= core_.last; column++) {
      if (const Heading* top = headings_.topAt(column)) floor = std::max(floor, top->pieces.front().middle());
    }
    const auto rules = headings_.evidence.level.between(floor, piece_.middle());
    const float x = piece_.box.center().x;
    for (size_t index = rules.size(); index-- > 0;) {
      if (rules[index].from < x && x < rules[index].to) return &rules[index];
    }
    return nullptr;
  }

  // A rule under this heading alone shows its columns.
  std::optional<Range> findUnderlined() const {
    const Rule* rule = findRuleBelow();
    if (!rule || rule->to - rule->from < piece_.box.width() + 1 || !isAloneBetween(rule->from, rule->to)) return {};
    const size_t first = std::ranges::lower_bound(columns_, rule->from, {}, &Column::center) - columns_.begin();
    const size_t end = std::ranges::upper_bound(columns_, rule->to, {}, &Column::center) - columns_.begin();
    if (first >= end || (first == 0 && (core_.first > 0 || isStub() || end == columns_.size()))) return {};
    if (isAnotherHeadingIn(rule->from, rule->to)) return {};
    size_t headed = 0, above = 0;
    for (size_t column = first; column < end; column++) {
      headed += headings_.topAt(column) != nullptr;
      above += isAboveHeading(column);
    }
    if (above < headed || (headed > 0 && !isAboveHeading(std::clamp(core_.first, first, end - 1)) && headed == 1))
      return {};
    return Range{first, end - 1};
  }

  // How far the text is from the centre of those columns, whose cells may be wider than their text.
  float offsetFrom(Range range) const {
    const Box box = extentOf(range);
    float offset = std::abs(box.center().x - piece_.box.center().x);
    if (range.first > 0) {
      // Numbers are set at the right of their cells.
      const float gap = std::max(0.f, box.left - extentOf({range.first - 1, range.first - 1}).right);
      const float inner = range.count() > 1 ? columns_[range.first + 1].left - columns_[range.first].right : gap;
      const float shift = box.center().x - piece_.box.center().x;
      const float room = std::min(gap, inner) / 2;
      if (shift > 0) offset = std::max(shift - room, 0.f) + kExplainedOffsetShare * std::min(shift, room);
    }
    return offset / piece_.size;
  }

  void add(Range range, float score) { choices_.push_back({range, score}); }

  // The columns under the text, or one of them.
  void addNarrow() {
    const Heading* top = headings_.topAt(core_.first);
    // It does not cut through a heading that spans.
    if (top && top->last >= core_.last && top->last > top->first)
      add({top->first, top->last}, top->last - top->first + 1);
    const bool isStacked =
        top && core_.count() == 1 && misalignment(top->pieces.front().box, piece_.box) < kWrapAlignedEms * piece_.size;
    add(core_, core_.count() - (isStacked ? 0 : std::min(offsetFrom(core_), kMaxOffsetCost)));
    for (size_t column = core_.first; column <= core_.last && core_.count() > 1; column++) {
      const Box box = extentOf({column, column});
      const bool isAligned = misalignment(box, piece_.box) < kWrapAlignedEms * piece_.size;
      add({column, column},
          isAligned && !isAboveHeading(column) ? 1 : overlapOf(box, piece_.box) / piece_.box.width() - 1);
    }
    if (!isInGap_) return;
    const bool isBefore = piece_.box.center().x < columns_[core_.first].center();
    if (isBefore ? core_.first == 0 || isWalled(core_.first)
                 : core_.last + 1 == columns_.size() || isWalled(core_.last + 1))
      return;
    const size_t other = isBefore ? core_.first - 1 : core_.first + 1;
    add({other, other}, !isBefore && columns_[other].numeric ? 1 : -1);
  }

  // Whether the headings under those columns come again just before or after.
  bool isRepeated(Range range) const {
    const auto isSame = [&](size_t a, size_t b) {
      const Heading *one = headings_.topAt(a), *other = headings_.topAt(b);
      const Glyphs& glyphs = headings_.evidence.glyphs;
      return one && other && one != other && hashOf(one->pieces.back(), glyphs) == hashOf(other->pieces.back(), glyphs);
    };
    const auto repeatsAt = [&](size_t start) {
      for (size_t index = 0; index < range.count(); index++) {
        if (!isSame(range.first + index, start + index)) return false;
      }
      return true;
    };
    if (isSame(range.first, range.last)) return false;
    return (range.first >= range.count() && repeatsAt(range.first - range.count())) ||
           (range.last + range.count() < columns_.size() && repeatsAt(range.last + 1));
  }

  // Ranges that reach beyond the text, over headings that are centred under it or flush with it.
  void addWide() {
    const bool isUnits = headings_.isUnits(piece_);
    const bool isLowest = !headings_.topAt(core_.first) && !headings_.topAt(core_.last);
    const auto isFree = [&](size_t column) {
      return isUnits || (isLowest ? isUnheaded(column) : isAboveHeading(column));
    };
    if ((!isLowest && !isFree(core_.first) && !isFree(core_.last)) || isStub()) return;
    const Heading* top = core_.count() == 1 ? headings_.topAt(core_.first) : nullptr;
    const Piece* below = top ? &top->pieces.front() : nullptr;
    const bool mayWrap = below && piece_.middle() - below->middle() < kMaxWrapPitchEms * piece_.size &&
                         !headings_.isRuledBetween(piece_, *below) &&
                         misalignment(piece_.box, below->box) < kWrapAlignedEms * piece_.size;
    if (mayWrap && (piece_.isFollowedBy(*below) || below->startsLowerCase() || top->last > top->first)) return;
    const bool spans = core_.count() > 1 || isInGap_ || findRuleBelow() ||
                       (below && !mayWrap && misalignment(piece_.box, below->box) > kFlushEms * piece_.size);

    Range reach = core_;
    while (reach.first > 1 && core_.first - reach.first < kMaxReach && !isWalled(reach.first) &&
           isFree(reach.first - 1))
      reach.first--;
    while (reach.last + 1 < columns_.size() && reach.last - core_.last < kMaxReach && !isWalled(reach.last + 1) &&
           isFree(reach.last + 1))
      reach.last++;
    for (size_t first = reach.first; first <= core_.first; first++) {
      if (const Heading* start = headings_.topAt(first); start && start->first < first) continue;
      for (size_t last = std::max(core_.last, first + 1); last <= reach.last; last++) {
        if (const Heading* end = headings_.topAt(last); !end || end->last == last)
          addIfFitting({first, last}, mayWrap, spans && !isLowest);
      }
    }
  }

  void addIfFitting(Range range, bool mayWrap, bool spans) {
    const Box box = extentOf(range);
    const float offset = offsetFrom(range);
    const bool repeats = isRepeated(range);
    const bool isEnclosed =
        (range.first == 1 || isWalled(range.first)) && (range.last + 1 == columns_.size() || isWalled(range.last + 1));
    const float slack =
        headings_.topAt(range.first) || headings_.isUnits(piece_) ? kCentredShare * box.width() / piece_.size : 0;
    const bool isCentred = offset < std::max(kCentredEms, slack);
    const bool isFlush = std::min(std::abs(box.left - piece_.box.left), std::abs(box.right - piece_.box.right)) <
                         kFlushEms * piece_.size;
    const float gain = repeats ? kRepeatGain : 0;
    if (isCentred && (!mayWrap || repeats || isEnclosed)) {
      add(range, range.count() + gain - std::min(offset, kMaxOffsetCost));
    } else if (repeats && !mayWrap && (spans || isFlush)) {
      add(range, range.count() + gain - kMaxOffsetCost);
    } else if (isFlush && spans) {
      add(range, core_.count() - kFlushCost + kFlushGainPerColumn * (range.count() - core_.count()));
    }
  }

  const Piece& piece_;
  std::span<const Piece> line_;
  const Headings& headings_;
  Columns columns_;
  bool isInGap_ = false;
  Range core_;
  std::vector<Choice> choices_;
};

}  // namespace

size_t Headings::nearestColumn(float x) const {
  return std::ranges::upper_bound(columns.subspan(1), x, {}, &Column::start) - columns.subspan(1).begin();
}

bool Headings::isRuledBetween(const Piece& upper, const Piece& lower) const {
  return evidence.level.separates(lower.middle(), upper.middle(), upper.box.center().x);
}

bool Headings::isUnits(const Piece& piece) const {
  const TableLine& last = lines.back();
  if (lines.size() < 2 || std::abs(piece.middle() - last.middle) > piece.size / 2 || !piece.isText()) return false;
  if (piece.words[0].first != '(' || piece.words.back().last != ')' || piece.box.left < columns[0].center())
    return false;
  if (2 * last.pieces.size() > columns.size()) return false;
  return nearestColumn(piece.box.left) != nearestColumn(piece.box.right) ||
         evidence.level.separates(piece.middle(), lines.end()[-2].middle,
                                  columns[nearestColumn(piece.box.left)].center());
}

void chooseRanges(std::span<Piece> pieces, const Headings& headings) {
  std::vector<std::vector<Choice>> choices;
  for (const Piece& piece : pieces) {
    std::vector<Choice> own = RangeFinder(piece, pieces, headings).find();
    for (Choice& choice : own) {
      if (choices.empty()) break;
      const auto scoreWith = [&](const Choice& last) {
        const bool isAlike = last.count() > 1 && last.count() == choice.count();
        return last.score + (isAlike ? kAlikeGain : 0) - (last.last >= choice.first ? kOverlapCost : 0);
      };
      const auto best = std::ranges::max_element(choices.back(), {}, scoreWith);
      choice.previous = best - choices.back().begin();
      choice.score += scoreWith(*best);
    }
    choices.push_back(std::move(own));
  }
  size_t chosen = std::ranges::max_element(choices.back(), {}, &Choice::score) - choices.back().begin();
  for (size_t index = pieces.size(); index-- > 0;) {
    const Choice& choice = choices[index][chosen];
    pieces[index].first = choice.first;
    pieces[index].last = choice.last;
    chosen = choice.previous;
  }
  // Neighbours that could not be kept apart part at the first one's end, or are one heading.
  for (size_t index = 1; index < pieces.size(); index++) {
    const Piece& last = pieces[index - 1];
    Piece& piece = pieces[index];
    if (piece.first > last.last) continue;
    piece.first = piece.last > last.last ? last.last + 1 : last.first;
    piece.last = std::max(piece.last, last.last);
  }
}

}  // namespace pincer::layout

#include "analysis/marks/boxes.h"

#include <cmath>

#include "analysis/marks/outlines.h"
#include "text/characters.h"

namespace pincer::marks {
namespace {

using State = CheckBox::State;

// Each is compared with every part of the page. A page with more is a chart or a grid.
constexpr size_t kMaxBoxes = 1500;
constexpr size_t kMaxComparisons = 20'000'000;
// Anything more elaborate is an icon: on a solid square, and in a hollow one.
constexpr uint32_t kMaxTickSegments = 12;
constexpr uint32_t kMaxDrawnTickSegments = 40;
// In ems of the label.
constexpr float kMinSide = 0.55f;
constexpr float kMaxSide = 2.2f;
constexpr float kMaxLabelGap = 3;
constexpr float kMaxReachedGap = 1.5f;
constexpr float kWordGap = 0.25f;
// A box in a table's cell may be far from its row's label. So may a chart's marker, which is smaller.
constexpr float kMaxFarLabelPoints = 450;
constexpr float kMinFarSidePoints = 7;
constexpr std::u16string_view kTicks = u"xX×✓✔✕✖✗✘√●•■";
constexpr std::u16string_view kEmptyBoxes = u"☐□❏❐❑❒◻";

// Where the baseline of a box's label lies.
Box lineOf(const Box& box) {
  return {box.left, box.bottom - 0.3f * box.height(), box.right, box.bottom + 0.55f * box.height()};
}

bool hasLabel(const Box& box, const UprightPage& page) {
  const Box line = lineOf(box);
  bool found = false;
  page.forEachPhrase({line.left - kMaxFarLabelPoints, line.bottom, line.right + kMaxLabelGap * page.maxSize, line.top},
                     [&](const Phrase& phrase) {
                       const bool isNear = phrase.gapTo(box) <= kMaxLabelGap * phrase.size;
                       found |= box.height() >= kMinSide * phrase.size && box.height() <= kMaxSide * phrase.size &&
                                (isNear || (phrase.box.left < box.left && box.height() >= kMinFarSidePoints));
                     });
  return found;
}

bool isTick(std::u16string_view text) {
  const size_t start = text.find_first_not_of(u" \r\n");
  return start != text.npos && isAnyOf(text[start], kTicks) && isBlank(text.substr(start + 1));
}

// Calls `visit(box, isTick)` for what people have put on the page.
void forEachAddition(const Annotations& annotations, auto visit) {
  for (const Box& drawing : annotations.drawings) visit(drawing, true);
  for (const FormField& field : annotations.fields) {
    if (!field.hidden) visit(field.box, field.isButton() || isTick(field.values[0]));
  }
  for (const Comment& comment : annotations.comments) {
    if (!comment.typed.empty()) visit(comment.box, isTick(comment.typed));
  }
}

bool isOver(const Box& mark, const Box& box) {
  const bool isAboutAsLarge = std::max(mark.width(), mark.height()) <= 3.5f * box.height();
  return isAboutAsLarge && (box.contains(mark.center()) || mark.clipped(box).area() > 0.5f * box.area());
}

// Nothing if it is no check box: a table's cell touches other rules, a chart's marker its curve, and an
// outlined letter the next.
std::optional<State> readState(const Outline& outline, const UprightPage& page, const Scene& scene) {
  const Box& box = outline.box;
  const Box inside = box.grown(-0.17f * box.height());
  bool isTicked = outline.holdsDot && outline.isRound;
  bool holdsOther = outline.holdsDot && !outline.isRound;
  for (const Part& part : page.parts) {
    if (!part.box.touches(box.grown(part.kind == Part::Kind::Shape ? 0.2f * box.height() : 0.5f))) continue;
    const Drawn& item = scene.items[part.item];
    const bool isWithin = box.grown(1.5f).contains(part.box);
    if (isWithin && (part.box.contains(inside) ? isOutline(item, scene) : !part.box.touches(inside))) continue;
    if (part.kind == Part::Kind::Shape && isOver(part.box, box)) {
      const bool isDot = outline.isRound && isOutline(item, scene);
      const bool isPlain = isDot || item.segmentCount <= (outline.isSolid ? kMaxTickSegments : kMaxDrawnTickSegments);
      const bool standsOut = outline.isFaint ? item.stroked : inkOf(item).isPale() == outline.isSolid;
      (isPlain && standsOut ? isTicked : holdsOther) = true;
    } else if (isWithin) {
      (part.kind == Part::Kind::Area && !outline.isSolid && !outline.isFaint && !item.fill.isPale() ? isTicked
                                                                                                    : holdsOther) =
          true;
    } else if ((part.kind != Part::Kind::Area || outline.isSolid) && !part.box.contains(box.grown(1))) {
      return {};
    }
  }
  if ((outline.isSolid && outline.isRound) || (outline.isFaint && !isTicked)) return {};
  return holdsOther || (outline.isSolid && !isTicked) ? State::Unclear : isTicked ? State::Ticked : State::Empty;
}

// Circles are bullets and markers, unless some are chosen and some not. Filled squares are a legend's, and so may an
// empty one among them be.
void keepPlausible(std::vector<CheckBox>& boxes) {
  const std::vector<CheckBox> all = boxes;
  const auto hasLike = [&](const CheckBox& box, State state) {
    return std::ranges::any_of(all, [&](const CheckBox& other) {
      return other.state == state && other.isRound == box.isRound &&
             std::abs(other.box.height() / box.box.height() - 1) < 0.25f;
    });
  };
  std::erase_if(boxes, [&](const CheckBox& box) {
    if (box.isRound) return !hasLike(box, State::Ticked) || !hasLike(box, State::Empty);
    return box.state == State::Unclear && !hasLike(box, State::Empty);
  });
  for (CheckBox& box : boxes) {
    if (box.state == State::Empty && hasLike(box, State::Unclear) && !hasLike(box, State::Ticked))
      box.state = State::Unclear;
  }
}

// Layout would take a wider gap for a column's edge, and part the box from its label.
Box reachLabel(Box box, const GlyphEditor::Neighbours& neighbours, const GlyphEditor& editor) {
  if (!neighbours.right) return box;
  const float size = editor.sizeOf(*neighbours.right);
  const float gap = editor.boxOf(*neighbours.right).left - box.right;
  const bool labelsLeft = neighbours.left && box.left - editor.boxOf(*neighbours.left).right < gap;
  if (!labelsLeft && gap < kMaxReachedGap * size) box.right += std::max(0.f, gap - kWordGap * size);
  return box;
}

}  // namespace

std::vector<CheckBox> findCheckBoxes(const UprightPage& page, const Scene& scene, const Annotations& annotations) {
  std::vector<Outline> outlines = findSmallOutlines(page, scene);
  std::erase_if(outlines, [&](const Outline& outline) { return !hasLabel(outline.box, page); });
  std::vector<CheckBox> boxes;
  if (outlines.size() > kMaxBoxes || outlines.size() * page.parts.size() > kMaxComparisons) return boxes;
  for (const Outline& outline : outlines) {
    std::optional<State> state = readState(outline, page, scene);
    forEachAddition(annotations, [&](const Box& added, bool ticks) {
      const Box mark = page.upright(added);
      if (!state || mark.clipped(outline.box).area() < 0.2f * std::min(outline.box.area(), mark.area())) return;
      if (ticks && isOver(mark, outline.box)) {
        state = State::Ticked;
      } else if (state == State::Empty) {
        state = State::Unclear;
      }
    });
    if (state) boxes.push_back({outline.box, *state, outline.isRound});
  }
  keepPlausible(boxes);
  return boxes;
}

std::vector<Box> findTicksOnText(const UprightPage& page, const Scene& scene, const Annotations& annotations) {
  constexpr uint32_t kMaxStrokedTickSegments = 5;
  std::vector<Box> ticks;
  const auto add = [&](const Box& box) {
    bool isOnText = false;
    if (std::max(box.width(), box.height()) > 1.5f * kMaxOutlinePoints) return;
    page.forEachPhraseAt(box, [&](const Phrase& phrase) { isOnText |= box.height() > 0.4f * phrase.size; });
    if (isOnText) ticks.push_back(box);
  };
  for (const Part& part : page.parts) {
    if (part.kind != Part::Kind::Shape) continue;
    const Drawn& item = scene.items[part.item];
    if (!item.filled && item.segmentCount <= kMaxStrokedTickSegments) add(part.box);
  }
  forEachAddition(annotations, [&](const Box& box, bool isTick) {
    if (isTick) add(page.upright(box));
  });
  return ticks;
}

void writeCheckBoxes(std::vector<CheckBox>& boxes, GlyphEditor& editor) {
  // Typed ticks go first, so that none is taken for a label.
  std::erase_if(boxes, [&](CheckBox& box) {
    const Box line = lineOf(box.box);
    std::vector<uint32_t> held = editor.find(line);
    std::erase_if(held, [&](uint32_t index) { return editor[index].code == '.'; });
    if (held.empty()) return false;
    if (held.size() > 1 || !isAnyOf(editor[held[0]].code, kTicks)) return true;
    editor.remove(held[0], held[0]);
    box.state = State::Ticked;
    return false;
  });
  for (const CheckBox& box : boxes) {
    const auto neighbours = editor.neighboursOf(lineOf(box.box), kMaxFarLabelPoints);
    if (box.state == State::Unclear || !(neighbours.left || neighbours.right)) continue;
    editor.write(box.state == State::Ticked ? u"☑" : u"☐", reachLabel(box.box, neighbours, editor), neighbours);
  }
}

void tickBoxGlyphs(std::span<const Box> ticks, std::vector<CheckBox>& boxes, GlyphEditor& editor) {
  for (const Box& tick : ticks) {
    for (const uint32_t index : editor.find(tick.grown(0.5f * tick.height()))) {
      const Box box = editor.boxOf(index);
      if (!isAnyOf(editor[index].code, kEmptyBoxes) || !isOver(tick, box)) continue;
      editor[index].code = u'☑';
      boxes.push_back({box, State::Ticked, false});
    }
  }
}

}  // namespace pincer::marks

#include "analysis/ink/unexplained_ink.h"
#include "analysis/marks/outlines.h"

namespace pincer::ink {
namespace {

using marks::Part;
using marks::Phrase;

constexpr float kMaxLetterPoints = 40;
constexpr float kMaxHandwritingPoints = 110;
constexpr float kMaxIconAspect = 2;
constexpr float kMinWritingPoints = 4;
constexpr float kMinHandwritingWidthPoints = 24;
constexpr uint32_t kMinLetteringSegments = 36;
constexpr uint32_t kMinHandwritingSegments = 7;
constexpr uint32_t kMinRingSegments = 10;
constexpr float kMaxStraightShare = 0.25f;  // Of a ring's width.
// One dark path of so many may be a whole paragraph.
constexpr uint32_t kMinParagraphSegments = 600;
// Of a figure's area. With less, the writing is its labels.
constexpr float kMinWritingShare = 0.2f;
// A page with more has a diagram, whose lines may cross or ring its labels.
constexpr size_t kMaxShapesOfProse = 12;
constexpr float kMinProseEms = 14;
constexpr size_t kMaxSignatures = 4;
constexpr size_t kRecentGroups = 8;

// Shapes that were drawn one after another, side by side.
struct Group {
  Box box;
  uint32_t filledSegments = 0;
  uint32_t strokedSegments = 0;
  float maxHeight = 0;  // Of one shape.
};

void addToGroups(const Part& shape, const Drawn& item, std::vector<Group>& groups) {
  const float reach = std::min(shape.box.height(), kMaxLetterPoints);
  const Box near{shape.box.left - reach, shape.box.bottom, shape.box.right + reach, shape.box.top};
  const auto recent = std::span(groups).last(std::min(groups.size(), kRecentGroups));
  const auto found = std::ranges::find_if(recent, [&](const Group& group) { return group.box.touches(near); });
  Group& group = found == recent.end() ? groups.emplace_back(Group{shape.box}) : *found;
  group.box = group.box.joined(shape.box);
  (item.filled ? group.filledSegments : group.strokedSegments) += item.segmentCount;
  const bool isParagraph = item.filled && item.fill.isDark() && item.segmentCount >= kMinParagraphSegments;
  group.maxHeight = std::max(group.maxHeight, isParagraph ? 0 : shape.box.height());
}

bool isWriting(const Group& group) {
  const Box& box = group.box;
  if (box.height() < kMinWritingPoints || box.width() < 1.3f * std::min(box.height(), kMaxHandwritingPoints))
    return false;
  if (group.filledSegments >= kMinLetteringSegments) {
    if (box.width() < kMaxIconAspect * std::min(box.height(), kMaxLetterPoints)) return false;
    return group.maxHeight <=
           (group.filledSegments > 4 * kMinLetteringSegments ? kMaxHandwritingPoints : kMaxLetterPoints);
  }
  return group.strokedSegments >= kMinHandwritingSegments && box.height() <= kMaxHandwritingPoints &&
         box.width() >= kMinHandwritingWidthPoints;
}

bool crosses(Point from, Point to, const Box& box) {
  const auto side = [&](float x, float y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) > 0;
  };
  const int corners =
      side(box.left, box.top) + side(box.right, box.top) + side(box.left, box.bottom) + side(box.right, box.bottom);
  return corners % 4 != 0 && Box::between(from, to).touches(box);
}

// Unlike a frame with round ends, it is curved all the way. Only its start may be known.
bool isRing(const Drawn& shape, const Scene& scene) {
  if (shape.segmentCount < kMinRingSegments) return false;
  const std::span<const Segment> sides = scene.segmentsOf(shape);
  const float maxStraight = kMaxStraightShare * shape.box.width();
  Box curved = sides[0].box();
  for (const Segment& side : sides) {
    if (side.kind == Segment::Kind::Line && side.box().width() > maxStraight) return false;
    curved = curved.joined(side.box());
  }
  return curved.width() > maxStraight;
}

// A slanted line through words, or a ring around some of a line's.
bool singlesOutText(const Part& shape, const Evidence& evidence) {
  const Drawn& item = evidence.scene.items[shape.item];
  if (item.filled || item.stroke.isPale()) return false;
  const marks::UprightPage& page = evidence.page;
  // A line across a paragraph passes for a figure.
  const bool isInFigure = evidence.isInFigure(shape.box);
  bool isCrossed = false;
  bool isRinged = false;
  bool hasNeighbour = false;
  page.forEachPhraseAt(
      {shape.box.left - 4 * page.maxSize, shape.box.bottom, shape.box.right + 4 * page.maxSize, shape.box.top},
      [&](const Phrase& phrase) {
        if (isInFigure && phrase.box.width() < kMinProseEms * phrase.size) return;
        const bool isLow = shape.box.height() < 3 * phrase.size && shape.box.height() > 0.8f * phrase.size;
        isRinged |= isLow && isRing(item, evidence.scene) && phrase.box.touches(shape.box.grown(-2));
        hasNeighbour |= !shape.box.grown(phrase.size).contains(phrase.box);
        for (const Segment& line : evidence.scene.segmentsOf(item)) {
          isCrossed |= line.kind == Segment::Kind::Line && item.segmentCount <= 6 &&
                       crosses(page.upright(line.start), page.upright(line.end), phrase.box.grown(-0.2f * phrase.size));
        }
      });
  return isCrossed || (isRinged && hasNeighbour);
}

bool framesText(const Box& box, const marks::UprightPage& page) {
  bool frames = false;
  page.forEachPhraseAt(box, [&](const Phrase& phrase) {
    frames |= box.contains(phrase.box) && phrase.box.width() > 0.3f * box.width();
  });
  return frames;
}

// Writing that is large enough passes for a figure, with the words and lines around it as labels and axes.
bool isMadeOfWriting(const Box& figure, std::span<const Group> groups, const marks::UprightPage& page) {
  const auto isAxisOrPanel = [&](const Part& part) {
    return part.kind != Part::Kind::Shape && part.box.height() > kMaxLetterPoints && figure.grown(1).contains(part.box);
  };
  float writing = 0;
  float other = 0;
  size_t writingGroups = 0;
  for (const Group& group : groups) {
    if (!group.box.touches(figure)) continue;
    (isWriting(group) ? writing : other) += group.box.clipped(figure).area();
    writingGroups += isWriting(group);
  }
  const bool isAlone = writing > 0 && other == 0 && writingGroups <= kMaxSignatures;
  const bool isMostly = writing >= kMinWritingShare * figure.area() && writing > 2 * other;
  return (isAlone || isMostly) && std::ranges::none_of(page.parts, isAxisOrPanel);
}

}  // namespace

bool hasUnexplainedShapes(const Evidence& evidence) {
  const marks::UprightPage& page = evidence.page;
  const bool isProse =
      std::ranges::count(page.parts, Part::Kind::Shape, &Part::kind) <= std::ptrdiff_t{kMaxShapesOfProse};
  std::vector<Group> groups;
  for (const Part& part : page.parts) {
    if (part.kind != Part::Kind::Shape) continue;
    const Drawn& item = evidence.scene.items[part.item];
    if (!item.clip.touches(item.box) || marks::inkOf(item).blendsInto(Colour{})) continue;
    if (isProse && !evidence.isWritten(part.box) && singlesOutText(part, evidence)) return true;
    if (!marks::isOutline(item, evidence.scene)) addToGroups(part, item, groups);
  }

  std::erase_if(groups, [&](const Group& group) { return framesText(group.box, page); });
  const auto isUnexplained = [&](const Group& group) {
    const Box& box = group.box;
    return !evidence.isInFigure(box) && !evidence.isInMargin(box) && (isWriting(group) || evidence.isSymbol(box)) &&
           !evidence.isWritten(box);
  };
  return std::ranges::any_of(groups, isUnexplained) || std::ranges::any_of(evidence.figures, [&](const Box& figure) {
           return isMadeOfWriting(figure, groups, page);
         });
}

}  // namespace pincer::ink

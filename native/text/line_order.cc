#include "text/line_order.h"

#include "text/characters.h"
#include "text/joints.h"

namespace pincer {
namespace {

// In ems.
constexpr float kMinStepBack = 0.8f;
constexpr float kMaxOverlap = 0.25f;

// The units of one drawn glyph, with its marks.
struct Piece {
  uint32_t begin;
  uint32_t end;
  float place;
  bool followsSpace;
};

bool doublesBack(const Joint& joint) { return joint.sharesBaseline() && joint.gap < -kMinStepBack; }

std::vector<Piece> sortedPieces(const Glyphs& glyphs, std::span<const Joint> line) {
  const Point direction = glyphs.styleOf(glyphs.list[line.front().last]).direction;
  uint32_t first = line.front().last;
  while (first > 0 && isSameGlyph(glyphs.list[first - 1], glyphs.list[first])) first--;
  std::vector<Piece> pieces{{first, 0, 0, false}};
  for (const Joint& joint : line) {
    if (joint.next == joint.last + 1 && isCombiningMark(glyphs.list[joint.next].code)) continue;
    pieces.back().end = joint.last + 1;
    pieces.push_back({joint.next, 0, 0, joint.isTyped && joint.gap > 0});
  }
  uint32_t& end = pieces.back().end = line.back().next + 1;
  while (end < glyphs.list.size() && isSameGlyph(glyphs.list[end - 1], glyphs.list[end])) end++;
  for (Piece& piece : pieces) {
    const Point origin = glyphs.list[piece.begin].origin;
    piece.place = origin.x * direction.x + origin.y * direction.y;
  }
  std::ranges::stable_sort(pieces, {}, &Piece::place);
  return pieces;
}

// Empty if the pieces do not make one line.
std::vector<Glyph> writeLine(const Glyphs& glyphs, std::span<const Piece> pieces) {
  std::vector<Glyph> line;
  const Piece* last = nullptr;
  for (const Piece& piece : pieces) {
    const Glyph& first = glyphs.list[piece.begin];
    if (isRightToLeftLetter(first.code) || first.code == kLineEndHyphen) return {};
    if (last) {
      const Joint joint = measureJoint(glyphs, last->end - 1, piece.begin);
      const bool isMixed = glyphs.styleOf(first).hidden != glyphs.styleOf(glyphs.list[last->begin]).hidden;
      if (!joint.isMeasured || joint.gap < -kMaxOverlap || std::abs(joint.rise) > kMaxRiseInLine) return {};
      if (isMixed && joint.gap < kMinWordGap) return {};
      if (joint.gap > (piece.followsSpace ? kMinWordGap / 2 : kMinWordGap)) line.push_back(generatedGlyph(' '));
    }
    line.insert(line.end(), glyphs.list.begin() + piece.begin, glyphs.list.begin() + piece.end);
    last = &piece;
  }
  return line;
}

}  // namespace

void orderFilledLines(Glyphs& glyphs) {
  const std::vector<Joint> joints = findJoints(glyphs);
  const auto isEnd = [&](const Joint& joint) { return endsLine(glyphs, joint); };
  std::vector<Glyph> result;
  uint32_t copied = 0;
  for (auto begin = joints.begin(); begin != joints.end();) {
    const std::span line(begin, std::find_if(begin, joints.end(), isEnd));
    begin += line.size() + (begin + line.size() != joints.end());
    if (std::ranges::none_of(line, doublesBack)) continue;
    const std::vector<Piece> pieces = sortedPieces(glyphs, line);
    const std::vector<Glyph> sorted = writeLine(glyphs, pieces);
    if (sorted.empty()) continue;
    result.insert(result.end(), glyphs.list.begin() + copied,
                  glyphs.list.begin() + std::ranges::min(pieces, {}, &Piece::begin).begin);
    result.insert(result.end(), sorted.begin(), sorted.end());
    copied = std::ranges::max(pieces, {}, &Piece::end).end;
  }
  result.insert(result.end(), glyphs.list.begin() + copied, glyphs.list.end());
  glyphs.list = std::move(result);
}

}  // namespace pincer

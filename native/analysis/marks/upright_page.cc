#include "analysis/marks/upright_page.h"

#include <array>
#include <cmath>

#include "layout/words.h"

namespace pincer::marks {
namespace {

constexpr float kMaxGapEms = 1;
constexpr float kMaxBaselineDriftEms = 0.03f;
// Taller ink is a column of vertical writing, or is in a Type 3 font with a scale of its own.
constexpr float kMaxInkHeightEms = 2.5f;
constexpr float kMaxType3NominalPoints = 2;
// Larger type is a poster's or a watermark's.
constexpr float kMaxSizePoints = 60;
constexpr float kMaxLineSlantPoints = 1;

int mainTurn(const Scene& scene) {
  std::array<float, 4> lengths{};
  for (const Drawn& item : scene.items) {
    if (item.kind != Drawn::Kind::Text) continue;
    const auto [x, y] = item.direction;
    lengths[x > 0.7f ? 0 : y > 0.7f ? 1 : x < -0.7f ? 2 : 3] += item.box.width() + item.box.height();
  }
  return std::ranges::max_element(lengths) - lengths.begin();
}

bool continues(const Phrase& phrase, const Phrase& next) {
  const float gap = next.box.left - phrase.box.right;
  return std::abs(next.baseline - phrase.baseline) < kMaxBaselineDriftEms * phrase.size &&
         gap < kMaxGapEms * phrase.size && gap > -kMaxGapEms * phrase.size &&
         std::abs(next.size - phrase.size) < 0.02f * phrase.size;
}

Box thickened(const Box& line, float width) {
  const float x = line.width() < line.height() ? width / 2 : 0;
  const float y = line.width() > line.height() ? width / 2 : 0;
  return {line.left - x, line.bottom - y, line.right + x, line.top + y};
}

}  // namespace

UprightPage::UprightPage(const Scene& scene) {
  const int turn = mainTurn(scene);
  frame_ = layout::frameOf(turn);
  isTurned_ = turn != 0;
  bounds = upright(scene.page);
  for (uint32_t index = 0; index < scene.items.size(); index++) {
    const Drawn& item = scene.items[index];
    if (item.kind == Drawn::Kind::Text) {
      addText(item, index);
    } else if (item.kind == Drawn::Kind::InvisibleText || !item.box.touches(scene.page)) {
      continue;
    } else if (item.isPath()) {
      addPath(item, scene.segmentsOf(item), index);
    } else {
      addFilled(upright(item.box), item.kind == Drawn::Kind::Image ? Part::Kind::Picture : Part::Kind::Area, index);
    }
  }
  phrasesOffPage = std::erase_if(phrases, [&](const Phrase& phrase) { return !phrase.box.touches(bounds); });
  for (const Phrase& phrase : phrases) maxSize = std::max(maxSize, phrase.size);
  byBaseline_ = phrases;
  std::ranges::sort(byBaseline_, {}, &Phrase::baseline);
}

void UprightPage::addText(const Drawn& text, uint32_t item) {
  Phrase phrase{upright(text.box), upright(text.origin).y, text.size, item, true};
  if (!(phrase.box.height() > 0) || !runsForward(text.direction) || !std::isfinite(phrase.baseline)) return;
  if (phrase.box.height() > kMaxInkHeightEms * phrase.size) {
    if (phrase.size > kMaxType3NominalPoints) return;
    phrase.size = phrase.box.height() * 1.2f;
    phrase.isSizeKnown = false;
  }
  if (!(phrase.size <= kMaxSizePoints)) return;
  if (!phrases.empty() && continues(phrases.back(), phrase)) {
    phrases.back().box = phrases.back().box.joined(phrase.box);
  } else {
    phrases.push_back(phrase);
  }
}

void UprightPage::addPath(const Drawn& path, std::span<const Segment> segments, uint32_t item) {
  if (path.kind == Drawn::Kind::Shape) return parts.push_back({Part::Kind::Shape, upright(path.box), item});
  if (path.kind == Drawn::Kind::Rectangle && !path.stroked) return addFilled(upright(path.box), Part::Kind::Area, item);
  Box subpath;
  for (size_t index = 0; index < segments.size(); index++) {
    const Segment& segment = segments[index];
    const Box step = upright(segment.box());
    const bool isMove = segment.kind == Segment::Kind::Move;
    subpath = isMove ? Box::between(upright(segment.end), upright(segment.end)) : subpath.joined(step);
    const bool endsSubpath = index + 1 == segments.size() || segments[index + 1].kind == Segment::Kind::Move;
    if (path.filled && endsSubpath && subpath.area() > 0) addFilled(subpath, Part::Kind::Area, item);
    if (path.stroked && segment.kind == Segment::Kind::Line &&
        std::min(step.width(), step.height()) < kMaxLineSlantPoints) {
      addFilled(thickened(step, path.lineWidth), Part::Kind::Area, item);
    }
  }
}

void UprightPage::addFilled(const Box& box, Part::Kind kindIfThick, uint32_t item) {
  if (!std::isnormal(box.width() + box.height())) return;
  const bool isThin = std::min(box.width(), box.height()) <= kMaxRulePoints;
  parts.push_back({!isThin                      ? kindIfThick
                   : box.width() > box.height() ? Part::Kind::Level
                                                : Part::Kind::Upright,
                   box, item});
}

}  // namespace pincer::marks

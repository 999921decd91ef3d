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

bool continues(const Run& run, const Run& next) {
  const float gap = next.box.left - run.box.right;
  return std::abs(next.baseline - run.baseline) < kMaxBaselineDriftEms * run.size && gap < kMaxGapEms * run.size &&
         gap > -kMaxGapEms * run.size && std::abs(next.size - run.size) < 0.02f * run.size;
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
  runsOffPage = std::erase_if(runs, [&](const Run& run) { return !run.box.touches(bounds); });
  for (const Run& run : runs) maxSize = std::max(maxSize, run.size);
  byBaseline_ = runs;
  std::ranges::sort(byBaseline_, {}, &Run::baseline);
}

void UprightPage::addText(const Drawn& text, uint32_t item) {
  Run run{upright(text.box), upright(text.origin).y, text.size, item, true};
  if (!(run.box.height() > 0) || !runsForward(text.direction) || !std::isfinite(run.baseline)) return;
  if (run.box.height() > kMaxInkHeightEms * run.size) {
    if (run.size > kMaxType3NominalPoints) return;
    run.size = run.box.height() * 1.2f;
    run.isSizeKnown = false;
  }
  if (!(run.size <= kMaxSizePoints)) return;
  if (!runs.empty() && continues(runs.back(), run)) {
    runs.back().box = runs.back().box.joined(run.box);
  } else {
    runs.push_back(run);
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

#include "analysis/scene.h"

#include <cmath>

namespace pincer {
namespace {

constexpr int kColourTolerance = 12;
// In levels of 255.
constexpr int kMaxPaleDarkness = 60;
constexpr int kMaxDarkLevel = 56;
constexpr float kLevelTolerancePoints = 0.5f;
constexpr float kMinSlantedShare = 0.3f;

}  // namespace

bool Colour::blendsInto(const Colour& other) const {
  const auto near = [](int a, int b) { return std::abs(a - b) <= kColourTolerance; };
  return alpha <= kColourTolerance || (near(red, other.red) && near(green, other.green) && near(blue, other.blue));
}

bool Colour::isPale() const {
  const int darkness = 255 - (3 * red + 6 * green + blue) / 10;
  return darkness * alpha / 255 < kMaxPaleDarkness;
}

bool Colour::isDark() const { return std::max({red, green, blue}) <= kMaxDarkLevel && alpha >= 255 - kColourTolerance; }

void Scene::add(const Drawn& item) {
  items.push_back(item);
  if (item.kind == Drawn::Kind::Image) images.add(item.box);
}

bool isMostlySlanted(std::span<const Segment> path) {
  float slanted = 0;
  float total = 0;
  for (const Segment& segment : path) {
    if (segment.kind == Segment::Kind::Move) continue;
    const Box step = segment.box();
    total += step.width() + step.height();
    if (segment.kind == Segment::Kind::Curve || std::min(step.width(), step.height()) > kLevelTolerancePoints) {
      slanted += step.width() + step.height();
    }
  }
  return slanted > kMinSlantedShare * total;
}

}  // namespace pincer

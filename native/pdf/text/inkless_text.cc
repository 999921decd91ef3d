#include "pdf/text/inkless_text.h"

#include <cmath>

#include "pdf/drawing/canvas.h"

namespace pincer {
namespace {

constexpr float kMaxPixelsPerPoint = 1.5f;
constexpr float kMaxPixels = 1e6;
constexpr int kVisibleDifference = 16;

// Other text, and whatever lies elsewhere, would only make the drawing slow.
void keepOnlyBackdrops(const Scene& scene, std::span<const PageObject> objects, std::span<const size_t> candidates) {
  Coverage near(scene.page);
  for (const size_t index : candidates) near.add(scene.items[index].box);
  for (size_t index = 0; index < objects.size(); index++) {
    const Drawn& item = scene.items[index];
    FPDFPageObj_SetIsActive(objects[index].handle, !item.isText() && near.touches(item.box));
  }
}

bool differs(const std::vector<uint8_t>& a, const std::vector<uint8_t>& b, const Viewport& viewport, PixelBox box) {
  for (uint32_t y = box.top; y < box.bottom; y++) {
    const size_t start = (size_t{y - viewport.part.top} * viewport.width() + box.left - viewport.part.left) * 4;
    for (size_t index = start; index < start + size_t{box.right - box.left} * 4; index++) {
      if (std::abs(a[index] - b[index]) > kVisibleDifference) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<size_t> findInklessText(FPDF_PAGE page, const Scene& scene, std::span<const PageObject> objects,
                                    std::span<const size_t> candidates) {
  const Box& pageBox = scene.page;
  const float scale = std::min(kMaxPixelsPerPoint, std::sqrt(kMaxPixels / pageBox.area()));
  if (!(pageBox.width() * scale >= 1 && pageBox.height() * scale >= 1)) return {};
  const auto toPixels = [&](const Box& box) {
    const Box part = box.clipped(pageBox);
    const auto pixel = [&](float points) { return static_cast<uint32_t>(std::max(0.f, points * scale)); };
    return PixelBox{pixel(part.left - pageBox.left), pixel(pageBox.top - part.top),
                    pixel(part.right - pageBox.left) + 1, pixel(pageBox.top - part.bottom) + 1};
  };
  Box region = scene.items[candidates.front()].box;
  for (const size_t index : candidates) region = region.joined(scene.items[index].box);
  const PixelBox whole = toPixels(pageBox);
  const Viewport viewport{whole.right, whole.bottom, toPixels(region)};

  const auto draw = [&](bool withCandidates) {
    for (const size_t index : candidates) FPDFPageObj_SetIsActive(objects[index].handle, withCandidates);
    std::vector<uint8_t> rgba(viewport.rgbaBytes(), 0xff);
    drawPage(page, {viewport, static_cast<uint32_t>(4 - FPDFPage_GetRotation(page)) % 4, 4, rgba.data()}, true);
    return rgba;
  };
  keepOnlyBackdrops(scene, objects, candidates);
  const std::vector<uint8_t> without = draw(false);
  const std::vector<uint8_t> with = draw(true);
  for (const PageObject& object : objects) FPDFPageObj_SetIsActive(object.handle, true);
  std::vector<size_t> inkless;
  for (const size_t index : candidates) {
    if (!differs(with, without, viewport, toPixels(scene.items[index].box))) inkless.push_back(index);
  }
  return inkless;
}

}  // namespace pincer

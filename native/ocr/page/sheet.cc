#include "ocr/page/sheet.h"

#include <numbers>
#include <utility>

namespace pincer::ocr {
namespace {

// The gaps between light letters look like dark ones, and the reverse. But most of a line's surroundings is ground.
bool isOnLightGround(const Line& line, const Grey& image) {
  const Rect around = line.box.grown(0.3f * line.height, 0.35f * line.height);
  return 2 * image.quantile(around, 0.5f) > image.quantile(around, 0.03f) + image.quantile(around, 0.97f);
}

}  // namespace

SheetMaker::SheetMaker(Grey picture, int inch, IsKnown isKnown)
    : picture_(std::move(picture)), inch_(inch), isKnown_(std::move(isKnown)) {
  removeGrain(picture_);
  unturnedInk_ = findDarkInk(picture_, inch_);
  std::vector<Blob> blobs = unturnedInk_->blobs;
  std::erase_if(blobs, [&](const Blob& blob) { return isKnown_(blob.middle(), blob.size()); });
  slant_ = findSlant(blobs, inch_);
}

Sheet SheetMaker::make(int quarterTurns) {
  Sheet sheet{quarterTurns, slant_.runsDown == (quarterTurns % 2 == 1) ? slant_.radians : 0, {}, {}};
  const float radians = quarterTurns * std::numbers::pi_v<float> / 2 + sheet.skewRadians;
  std::optional<Ink> ink = std::exchange(unturnedInk_, std::nullopt);
  Turned turned;
  if (radians != 0) {
    ink.reset();
    turned = turn(picture_, radians);
  }
  const Grey& image = radians != 0 ? turned.image : picture_;
  sheet.toPicture = turned.toSource;
  sheet.layers.push_back(toLayer(ink ? std::move(*ink) : findDarkInk(image, inch_), false, image, sheet.toPicture));
  if (auto light = findLightInk(image, inch_)) {
    sheet.layers.push_back(toLayer(std::move(*light), true, image, sheet.toPicture));
  }
  return sheet;
}

Layer SheetMaker::toLayer(Ink ink, bool isLight, const Grey& image, const Matrix& toPicture) const {
  liftRules(ink, inch_);
  std::erase_if(ink.blobs, [&](const Blob& blob) { return isKnown_(toPicture.apply(blob.middle()), blob.size()); });
  Lines lines = findLines(ink, inch_);
  std::erase_if(lines.list, [&](const Line& line) { return isOnLightGround(line, image) == isLight; });
  return {std::move(ink), std::move(lines)};
}

}  // namespace pincer::ocr

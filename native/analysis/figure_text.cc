#include "analysis/figure_text.h"

#include <cmath>

namespace pincer {
namespace {

constexpr float kMaxPatchGapEms = 0.9f;
constexpr float kSizeTolerance = 0.12f;
// Text as long and as wide as this is a paragraph, and no label.
constexpr float kMinProseEms = 75;
constexpr float kMinProseWidthEms = 12;
// A paragraph may still be the caption.
constexpr float kMaxCaptionEms = 260;
constexpr float kLabelReachPoints = 16;
constexpr float kSideReachPoints = 40;
constexpr float kCaptionReachPoints = 26;
// A label leads to the next: a tick's number, the axis's name, the legend, the title.
constexpr int kLabelSteps = 4;

bool isProse(const TextPatch& patch) {
  return patch.lengthEms > kMinProseEms && patch.box.width() > kMinProseWidthEms * patch.size;
}

Box grownBy(const Box& box, float x, float y) { return {box.left - x, box.bottom - y, box.right + x, box.top + y}; }

// A line of the running text that starts beside a figure passes it, while a caption keeps about to its width.
bool isOverOrUnder(const Box& text, const Box& figure) {
  const float shared = text.clipped(figure).width();
  return shared > 0.6f * text.width() || (shared > 0.9f * figure.width() && figure.width() > 0.4f * text.width() &&
                                          std::abs(text.center().x - figure.center().x) < kSideReachPoints);
}

bool mayBeCaption(const TextPatch& patch, const Box& figure) {
  return patch.lengthEms < kMaxCaptionEms && grownBy(figure, 0, kCaptionReachPoints).touches(patch.box) &&
         isOverOrUnder(patch.box, figure);
}

bool isLabelOf(const TextPatch& patch, const Box& figure) {
  if (isProse(patch)) return patch.box.clipped(figure).area() > 0.6f * patch.box.area();
  if (mayBeCaption(patch, figure)) return true;
  const bool isLevel = patch.box.clipped(figure.grown(kLabelReachPoints)).height() > 0.7f * patch.box.height();
  const bool isShort = patch.box.width() < kMinProseWidthEms * patch.size;
  return isLevel && grownBy(figure, isShort ? kSideReachPoints : 0, kLabelReachPoints).touches(patch.box);
}

}  // namespace

std::vector<TextPatch> findTextPatches(const Scene& scene) {
  std::vector<TextPatch> patches;
  for (const Drawn& item : scene.items) {
    if (item.kind != Drawn::Kind::Text || item.hidden || !(item.box.area() > 0)) continue;
    const float size = item.size > 1 ? item.size : std::max(1.f, std::min(item.box.width(), item.box.height()));
    const float lengthEms = std::max(item.box.width(), item.box.height()) / size;
    TextPatch* last = patches.empty() ? nullptr : &patches.back();
    const bool isAlike = last && (std::abs(last->size - size) < kSizeTolerance * size || lengthEms < 2);
    if (isAlike && last->box.grown(kMaxPatchGapEms * last->size).touches(item.box)) {
      last->box = last->box.joined(item.box);
      last->lengthEms += lengthEms;
    } else {
      patches.push_back({item.box, size, lengthEms});
    }
  }
  return patches;
}

Box withLabels(Box figure, std::span<const TextPatch> patches) {
  const auto longest = std::ranges::max_element(patches, {}, &TextPatch::lengthEms);
  // A note or a subtitle is in smaller type than the running text.
  const auto isNote = [&](const TextPatch& patch) { return patch.size < (1 - kSizeTolerance) * longest->size; };
  for (int step = 0; step < kLabelSteps; step++) {
    const Box reached = figure;
    for (const TextPatch& patch : patches) {
      const bool belongs = isLabelOf(patch, reached) || (isNote(patch) && mayBeCaption(patch, reached));
      if (belongs) figure = figure.joined(patch.box);
    }
  }
  const Box labelled = figure;
  for (const TextPatch& patch : patches) {
    if (patch.box.center().y < labelled.bottom && mayBeCaption(patch, labelled)) figure = figure.joined(patch.box);
  }
  return figure;
}

bool hasFigureCaption(std::u16string_view text) {
  constexpr std::u16string_view kNames[] = {u"Figure", u"FIGURE", u"Figura",    u"Fig.",    u"FIG.", u"Chart",
                                            u"Abb.",   u"Рис.",   u"Abbildung", u"Рисунок", u"图",   u"図"};
  for (size_t start = 0; start < text.size(); start = std::min(text.find('\n', start), text.size()) + 1) {
    const std::u16string_view line = text.substr(start, 24);
    for (const std::u16string_view name : kNames) {
      if (!line.starts_with(name)) continue;
      const size_t number = line.find_first_not_of(' ', name.size());
      if (number == line.npos || line[number] < '0' || line[number] > '9') continue;
      // "Figure 3 shows" starts a sentence.
      const size_t next = line.find_first_not_of(u"0123456789.- ", number);
      if (next == line.npos || line[next] < 'a' || line[next] > 'z') return true;
    }
  }
  return false;
}

}  // namespace pincer

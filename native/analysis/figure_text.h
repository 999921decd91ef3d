// The text in and around figures.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "analysis/scene.h"

namespace pincer {

// Text of one size that is drawn in one go and in one place: a label, a caption or a paragraph.
struct TextPatch {
  Box box;
  float size = 0;       // In points.
  float lengthEms = 0;  // Of all its lines together.
};

std::vector<TextPatch> findTextPatches(const Scene& scene);

// `figure`, grown to take in its labels, legend, title and caption, but not the running text around it.
Box withLabels(Box figure, std::span<const TextPatch> patches);

// Whether a line starts as "Figure 3:" does.
bool hasFigureCaption(std::u16string_view text);

}  // namespace pincer

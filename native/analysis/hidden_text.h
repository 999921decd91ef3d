#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/scene.h"

namespace pincer {

// Of some items of text, by their places in the scene, those that change no pixel of the page.
using InkTest = std::function<std::vector<size_t>(std::span<const size_t>)>;

// Sets `hidden` on the text that a reader of the page cannot see. Invisible text over a scan is what OCR read there,
// and so is not hidden. Boxes and colours would be fooled by patterns, blending and the shapes of paths, so they only
// choose what `findInkless` is asked about.
void markHiddenText(Scene& scene, const InkTest& findInkless);

}  // namespace pincer

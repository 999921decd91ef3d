#pragma once

#include <cstdint>

namespace pincer {

enum class Output : uint32_t { Rgba, Png, StoredPng, Jpeg };

struct RenderOptions {
  uint32_t width;
  uint32_t height;
  uint32_t quarterTurns;
  Output output;
  bool transparent;
  bool forms;
  // Above 0, margins are cropped and the rest drawn at up to this many pixels a point, within width x height pixels.
  float trimmedScale;
  uint32_t maxDimension;
};

}  // namespace pincer

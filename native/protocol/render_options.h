#pragma once

#include <cstdint>

namespace pincer {

enum class Output : uint32_t { Rgba, Png, StoredPng };

struct RenderOptions {
  uint32_t width;
  uint32_t height;
  // The image is the part at left and top of the turned page, were that drawn at pageWidth x pageHeight pixels.
  uint32_t left;
  uint32_t top;
  uint32_t pageWidth;
  uint32_t pageHeight;
  uint32_t quarterTurns;
  Output output;
  bool transparent;
  bool forms;
  // Above 0, margins are cropped and the rest drawn at up to this many pixels a point, within width x height pixels.
  float trimmedScale;
  uint32_t maxDimension;
  // Above 0, a PNG that is larger gives way to a JPEG, if that is smaller.
  uint32_t maxBytes;
};

}  // namespace pincer

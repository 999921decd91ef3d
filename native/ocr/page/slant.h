// Which way a page's lines run, from where its letters lie.
#pragma once

#include "ocr/page/blobs.h"

namespace pincer::ocr {

struct Slant {
  bool runsDown = false;  // Up or down, where most pages' lines run across.
  bool isClear = false;   // Hardly any letters say otherwise.
  float radians = 0;      // The clockwise turn that makes them level or upright.
};

Slant findSlant(std::span<const Blob> blobs, int inch);

}  // namespace pincer::ocr

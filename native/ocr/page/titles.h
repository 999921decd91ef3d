// Very large bold type, whose strokes are as broad as what is otherwise taken for background.
#pragma once

#include "ocr/page/ink.h"

namespace pincer::ocr {

// The boxes of its lines, if it is dark. `ink` is that of `page`, found with such strokes allowed.
std::vector<Rect> findTitles(Ink ink, const Grey& page, int inch);

}  // namespace pincer::ocr

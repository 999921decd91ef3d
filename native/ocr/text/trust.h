// The network reads something in anything. This tells text from what it makes of pictures, handwriting and other
// scripts.
#pragma once

#include "ocr/reading.h"

namespace pincer::ocr {

// Drops the lines that cannot be trusted, and sets the reading's confidence and unreadLines. Returns their blobs.
std::vector<Blob> keepTrusted(Reading& reading);

}  // namespace pincer::ocr

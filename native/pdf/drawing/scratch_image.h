#pragma once

#include <string_view>

#include "image/pixels.h"
#include "pdf/file/object_index.h"
#include "pdf/handles.h"

namespace pincer {

// A PDF that draws an image with this dictionary and data, and holds what the dictionary refers to. Empty if any of
// that is in doubt. It is the same for two images that differ only in their objects' numbers.
std::string writeScratchFile(const ObjectIndex& objects, std::string_view dictionary, std::string_view data);

// What PDFium makes of that image, as grey or blue-first pixels. Null if it cannot be decoded.
OwnedBitmap decodeScratchImage(const ObjectIndex& objects, std::string_view dictionary, std::string_view data);

// The same of an image on a page, without its mask.
OwnedBitmap decodeImage(FPDF_PAGEOBJECT image);

PixelView pixelsOf(FPDF_BITMAP bitmap);

}  // namespace pincer

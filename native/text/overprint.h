// Some producers fake bold or a shadow by drawing text twice, which reads as "BBoolldd" or as each line said again.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "text/glyph.h"

namespace pincer {

// `length` units of text at `copy` lie on top of the same ones at `original`.
struct Overprint {
  size_t original;
  size_t copy;
  size_t length;
};

// `boxAt` gives the box of one unit of text. It is asked only where the text repeats, so ordinary pages pay little.
std::vector<Overprint> findOverprints(std::u16string_view text, const std::function<Box(size_t)>& boxAt);

// `glyphs` must still match the text one for one.
void removeOverprints(Glyphs& glyphs, const std::vector<Overprint>& overprints);

}  // namespace pincer

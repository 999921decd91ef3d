#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "text/geometry.h"
#include "text/marked_text.h"

namespace pincer {

// PDFium's code for a hyphen at a line's end together with the line break after it. It never leaves the worker.
inline constexpr char16_t kLineEndHyphen = 0xfffe;
inline constexpr char16_t kUnknownCharacter = 0xfffd;

// What the glyphs of one text object share.
struct Style {
  float size = 0;         // In points, as drawn.
  Point direction{1, 0};  // A unit vector along the baseline.
  bool hidden = false;
  void* object = nullptr;     // The text object, for native/pdf/ to ask more of.
  bool followsSpace = false;  // A space was drawn just before it by itself, which PDFium leaves out. Read on demand.
};

// One UTF-16 unit of a page's text. The units of a ligature or a surrogate pair share one origin and box.
struct Glyph {
  char16_t code = 0;
  bool generated = false;  // A space, CR or LF that PDFium inferred. Its place means nothing.
  Marks marks = 0;
  uint32_t style = 0;
  Point origin;
  Box box;  // As wide as the glyph's advance and as high as its font.
};

struct Glyphs {
  std::vector<Glyph> list;
  std::vector<Style> styles{Style{}};  // The first is for generated glyphs.

  const Style& styleOf(const Glyph& glyph) const { return styles[glyph.style]; }
  Marks marksOf(const Glyph& glyph) const { return glyph.marks | (styleOf(glyph).hidden ? kHidden : 0); }
};

constexpr bool isSpace(char16_t code) {
  return code == ' ' || code == '\r' || code == '\n' || code == '\t' || code == 0xa0;
}

// Whether two units in a row belong to one drawn glyph.
constexpr bool isSameGlyph(const Glyph& a, const Glyph& b) {
  return !a.generated && a.style == b.style && a.origin.x == b.origin.x && a.origin.y == b.origin.y &&
         a.box.left == b.box.left && a.box.right == b.box.right;
}

// Plain text: one unit for each glyph.
MarkedText toText(const Glyphs& glyphs);

}  // namespace pincer

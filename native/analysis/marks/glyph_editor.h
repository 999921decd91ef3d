// Finds a page's glyphs by place, and changes their list. Places are upright, and indexes hold until finish().
#pragma once

#include <optional>
#include <string_view>

#include "analysis/marks/upright_page.h"
#include "analysis/point_index.h"
#include "text/glyph.h"

namespace pincer::marks {

class GlyphEditor {
 public:
  // The glyphs on either side of a place, on its line.
  struct Neighbours {
    std::optional<uint32_t> left;
    std::optional<uint32_t> right;
  };

  GlyphEditor(Glyphs& glyphs, const UprightPage& page);

  Glyph& operator[](uint32_t index) { return glyphs_.list[index]; }
  const Glyph& operator[](uint32_t index) const { return glyphs_.list[index]; }
  Box boxOf(uint32_t index) const { return page_.upright(glyphs_.list[index].box); }
  float baselineOf(uint32_t index) const { return page_.upright(glyphs_.list[index].origin).y; }
  float sizeOf(uint32_t index) const { return glyphs_.styleOf(glyphs_.list[index]).size; }

  // In the text's order: those with the middle of their baseline in `area`. Spaces are never found.
  std::vector<uint32_t> find(const Box& area) const;
  // The nearest within `reach` of either end of `area`, among those with their baseline at its height.
  Neighbours neighboursOf(const Box& area, float reach) const;
  // The next in the text that is no space, going by `step`.
  std::optional<uint32_t> nextInk(uint32_t index, int step) const;
  // Whether only spaces stand between them in the text.
  bool isContiguous(std::span<const uint32_t> glyphs) const;

  // Puts one space, or none, in place of the spaces and line breaks between two glyphs.
  void join(uint32_t first, uint32_t second, bool withSpace);
  // Removes glyphs, and the spaces or the line break that set them apart.
  void remove(uint32_t first, uint32_t last);
  void moveAfter(uint32_t first, uint32_t last, uint32_t anchor, bool withSpace);
  void moveBefore(uint32_t first, uint32_t last, uint32_t anchor);
  // Writes `text` over `area`, next to the nearer neighbour, of which there must be one.
  void write(std::u16string_view text, const Box& area, const Neighbours& neighbours, bool joinsRight = false);
  // Writes `text` over `area`, as a line after the one that holds `above`.
  void writeLine(std::u16string_view text, const Box& area, uint32_t above);

  void finish();

 private:
  struct Insertion {
    uint32_t before;
    float left;  // Orders those that go to one place in the text.
    std::vector<Glyph> glyphs;
  };

  std::vector<Glyph> typeset(std::u16string_view text, const Box& area, float baseline, uint32_t like);

  Glyphs& glyphs_;
  const UprightPage& page_;
  PointIndex index_;
  std::vector<bool> removed_;
  std::vector<Insertion> insertions_;
};

}  // namespace pincer::marks

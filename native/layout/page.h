// What layout is given, and what it returns.
#pragma once

#include <string>
#include <vector>

#include "text/glyph.h"

namespace pincer::layout {

// Noncharacters around a link in a block's text: start, its words, target mark, its address, end.
inline constexpr char16_t kLinkStart = 0xfdd2;
inline constexpr char16_t kLinkTarget = 0xfdd3;
inline constexpr char16_t kLinkEnd = 0xfdd4;

struct Face {
  bool bold = false;
  bool italic = false;
  bool monospace = false;
  uint8_t headingLevel = 0;  // From the structure tree; 0 if it calls this no heading.
};

struct Link {
  Box box;
  std::u16string target;
};

struct Drawing {
  std::vector<Box> rules;   // Upright and level lines.
  std::vector<Box> shades;  // Filled rectangles.
  std::vector<Box> curves;  // Anything else, as in a chart.
};

// All but the glyphs, in their coordinates.
struct Page {
  Box bounds;
  int quarterTurns = 0;
  std::vector<Face> faces;  // One for each style of the glyphs.
  Drawing drawing;
  std::vector<Link> links;
};

enum class BlockKind { Paragraph, Item, Code, Table };

struct Block {
  BlockKind kind = BlockKind::Paragraph;
  Box box;  // In the result: on the page as it is shown, from its bottom left corner.
  // Wrapped lines are joined; a line that ended by choice keeps its '\n'. An item starts with its marker.
  std::u16string text;
  std::vector<std::vector<std::u16string>> rows;  // A table's cells. A span's text is in its first cell.
  std::u16string mark;                            // The raised number or sign that its text starts with.
  float size = 0;
  Face face;  // What all its words share.
  int lineCount = 0;
  float indent = 0;    // From the start of its column.
  bool aside = false;  // Runs another way than most of the page.
};

}  // namespace pincer::layout

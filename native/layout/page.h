// What layout is given, and what it returns.
#pragma once

#include <string>
#include <vector>

#include "text/glyph.h"

namespace pincer::layout {

// The table's cell that the structure tree puts some text in. The numbers count through the page, and are 0 for none.
struct CellTag {
  uint16_t table = 0;
  uint16_t row = 0;
  uint16_t cell = 0;
  bool header = false;
};

struct Face {
  bool bold = false;
  bool italic = false;
  bool monospace = false;
  uint8_t headingLevel = 0;  // From the structure tree; 0 if it calls this no heading.
  CellTag tag = {};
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

struct Cell {
  MarkedText text;
  Box box;
  int rowSpan = 1;
  int colSpan = 1;
  bool header = false;
};

struct Block {
  BlockKind kind = BlockKind::Paragraph;
  Box box;                 // In the result: on the page as it is shown, from its bottom left corner.
  std::vector<Box> boxes;  // Of a paragraph: its part in each column that it runs through.
  // Wrapped lines are joined; a line that ended by choice keeps its '\n'. An item starts with its marker.
  MarkedText text;
  std::vector<std::vector<Cell>> rows;  // Of a table. As in HTML, a cell is listed once, in the row where it starts.
  bool headerInDoubt = false;           // Of a table: its header looks like its other rows.
  std::u16string mark;                  // The raised number or sign that its text starts with.
  float size = 0;
  Face face;  // What all its words share.
  int lineCount = 0;
  float indent = 0;    // From the start of its column.
  bool aside = false;  // Runs another way than most of the page.
};

}  // namespace pincer::layout

// The text of a table's lines, in pieces that each belong to one cell.
#pragma once

#include "layout/lines.h"

namespace pincer::layout {

enum class Content : uint8_t {
  Text,
  Value,   // A number with its signs, or the dash that stands for none.
  Period,  // A year or a date in figures, which may as well head a column.
  Prefix,  // A currency sign, alone.
  Suffix,  // A percent sign or a closing bracket, alone.
};

Content contentOf(const Fragment& fragment, const Glyphs& glyphs);

// Equal for equal text.
size_t hashOf(const Fragment& fragment, const Glyphs& glyphs);

bool isBold(const Fragment& fragment);

// How far two boxes are from sharing a left edge, a right edge or a centre, in points.
float misalignment(const Box& a, const Box& b);

// How much of their widths two boxes share, in points. Below 0 if they are apart.
inline float overlapOf(const Box& a, const Box& b) { return std::min(a.right, b.right) - std::max(a.left, b.left); }

struct Piece : Fragment {
  Content content;
  size_t first = 0;  // The columns that it covers.
  size_t last = 0;

  Piece(Words run, const Glyphs& glyphs) : Fragment(run), content(contentOf(*this, glyphs)) {}

  bool isValue() const { return content == Content::Value; }
  bool isText() const { return content == Content::Text; }
  const CellTag& tag() const { return words.front().face.tag; }
};

Box boundsOf(std::span<const Piece> pieces);

struct TableLine {
  std::vector<Piece> pieces;  // From left to right. Never empty.
  float middle;
  float size;

  bool hasLabel() const { return pieces.front().first == 0; }
  bool isLabelOnly() const { return pieces.back().first == 0; }
  // The last tagged row that it has text of, since a cell that spans counts as its first row's. 0 if it is untagged.
  uint16_t taggedRow() const;
};

using TableLines = std::span<const TableLine>;

// Whether the structure tree puts nearly all the lines in rows, and those from the top down.
bool followTags(TableLines lines);

// Signs and note marks that stand apart from their number join it.
std::vector<TableLine> toTableLines(Lines lines, const RuleSet& upright, const Glyphs& glyphs);

}  // namespace pincer::layout

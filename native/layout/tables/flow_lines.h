// What the lines of a flow look like, and the rules between them, before any columns are known.
#pragma once

#include "layout/tables/table.h"

namespace pincer::layout {

// Numbers line up within this, since a bracket or a sign may hang out.
inline constexpr float kValueAlignedEms = 0.7f;
// Fewer words than this may well be a heading.
inline constexpr size_t kMinSentenceWords = 7;

// A `record` is a row of values that the table already has.
class FlowLines {
 public:
  FlowLines(Lines flow, const Evidence& evidence) : flow_(flow), evidence_(evidence) {}

  // The fragment that starts the line's second cell, or null. The gap after a bullet, or a loose space, parts no cells.
  const Fragment* secondCell(const Line& line) const;
  Content contentOf(const Fragment& fragment) const { return layout::contentOf(fragment, evidence_.glyphs); }
  bool isText(const Fragment& fragment) const { return contentOf(fragment) == Content::Text; }
  bool isValue(const Fragment& fragment) const { return contentOf(fragment) == Content::Value; }
  float pitchAbove(size_t index) const;
  // It starts among the labels and runs on into the values, as a sentence does.
  static bool crosses(const Line& line, float margin, float second);
  // Two columns of running text.
  static bool isProse(const Line& line);
  // A caption or a note, which may have its number set apart: many words that start over the label of `record` and go
  // on over its values.
  bool isSentence(const Line& line, const Line& record) const;
  bool isRuledBelow(size_t index, float x) const;
  static bool passes(const Rule& rule, const Box& box);
  // Whether the table's top rule lies just above the line.
  bool isUnderFrame(size_t index, const Box& box) const;
  // Whether the line is text that reaches beyond the ends of a rule which closes the table above it.
  bool leavesFrame(size_t index, const Box& box) const;
  // Justified prose with so few words to the line that all its spaces are wide, and equal.
  bool isLooseProse(const Line& line) const;
  bool isBetweenTables(size_t index, const Box& box) const;
  const Fragment* valueUnder(const Fragment& part, const Line& record) const;
  // Fragments that are no values, where `record` has values; or anywhere but first, without one.
  size_t countHeadings(const Line& line, const Line* record) const;
  bool isData(const Line& line, const Line* record) const;
  // Whether most of its values lie under those of `record`.
  bool isAligned(const Line& line, const Line& record) const;

 protected:
  Lines flow_;
  const Evidence& evidence_;
};

}  // namespace pincer::layout

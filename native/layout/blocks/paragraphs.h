// The lines outside tables become paragraphs, list items and code.
#pragma once

#include "layout/blocks/text_builder.h"

namespace pincer::layout {

// Takes the page's lines in reading order, and appends its blocks to a list.
class ParagraphWriter {
 public:
  // On a typewritten page, a monospaced font does not mean code.
  ParagraphWriter(const TextSource& source, bool isTypewritten, std::vector<Block>& blocks)
      : source_(source), isTypewritten_(isTypewritten), blocks_(blocks) {}

  // The lines that are added next are from this flow.
  void startFlow(Lines flow);
  void add(Line line);
  void flush();

 private:
  struct Entry {
    Line line;
    Face face;
    bool wraps = false;  // It ends because the next word did not fit.
    bool startsFlow = false;
  };

  bool continuesCode(const Entry& next) const;
  bool continuesText(const Entry& next) const;
  bool continuesInNextColumn(const Entry& next) const;
  bool isItem() const;
  MarkedText writeText() const;

  const TextSource& source_;
  const bool isTypewritten_;
  std::vector<Block>& blocks_;
  std::vector<Entry> open_;
  bool isNewFlow_ = false;
  Box column_;
  float leading_ = 0;
  float right_ = 0;  // Of the open lines.
  float indent_ = 0;
};

// A lone asterisk starts a note, and a dash before a number alone is a minus: such items become paragraphs.
void demoteFalseItems(std::span<Block> blocks);

}  // namespace pincer::layout

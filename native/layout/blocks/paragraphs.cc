#include "layout/blocks/paragraphs.h"

#include <cmath>

#include "layout/blocks/code.h"
#include "layout/blocks/footnotes.h"
#include "layout/characters.h"

namespace pincer::layout {
namespace {

// A line has the face of this share of its letters.
constexpr float kMinFaceShare = 0.85f;
// Sizes are the same within this share; or this, in the middle of a sentence.
constexpr float kSameSizeShare = 0.07f;
constexpr float kNearSizeShare = 0.15f;
// A flow's leading is this quantile of the pitches under lines that fill this share of it, between these bounds.
constexpr float kLeadingQuantile = 0.35f;
constexpr float kMinFullLineShare = 0.7f;
constexpr float kMinLeadingEms = 0.9f;
constexpr float kMaxLeadingEms = 2.6f;
constexpr float kDefaultLeadingEms = 1.3f;
// The greatest pitch in a paragraph: as such, in the middle of a sentence, and as a multiple of the leading; and in
// code.
constexpr float kMaxPitchEms = 1.45f;
constexpr float kMaxRunOnPitchEms = 2.1f;
constexpr float kMaxLeadingRatio = 1.2f;
constexpr float kMaxCodePitchEms = 3.2f;
// The parts of a formula lie at most this far up, and this far down, plus this share of the smaller type.
constexpr float kMaxFormulaRiseEms = 1.5f;
constexpr float kMaxFormulaDropEms = 0.5f;
constexpr float kFormulaDropShare = 0.3f;
// A gap this wide is kept, as a space for each em.
constexpr float kMinKeptGapEms = 2.5f;
// A line wraps if it is this long, and the next word would have ended within this of the margin.
constexpr float kMinWrappedEms = 6;
constexpr float kMarginSlackEms = 1.5f;
// A line this long, and this share of its column, sets a margin of its own.
constexpr float kMinLongLineEms = 20;
constexpr float kMinLongLineShare = 0.6f;
// Lines are aligned within this, and indented beyond this.
constexpr float kAlignedEms = 0.3f;
constexpr float kMinIndentEms = 0.7f;

// What nearly all of the line's letters share. Formulas and numbers in a heading often keep their own fonts.
Face faceOf(const Line& line) {
  uint32_t all = 0, bold = 0, italic = 0, tagged = 0;
  Face face;
  const auto isText = [](const Word& word) { return word.kind == WordKind::Text; };
  const bool hasText =
      std::ranges::any_of(line.fragments, [&](auto& part) { return std::ranges::any_of(part.words, isText); });
  for (const Fragment& fragment : line.fragments) {
    for (const Word& word : fragment.words) {
      if (hasText && !isText(word)) continue;
      all += word.length();
      bold += word.face.bold * word.length();
      italic += word.face.italic * word.length();
      tagged += (word.face.headingLevel > 0) * word.length();
      face.headingLevel = std::max(face.headingLevel, word.face.headingLevel);
    }
  }
  // A sentence may start on the line of a run-in heading.
  face.bold = bold > kMinFaceShare * all &&
              (line.lastWord().face.bold || !isText(line.lastWord()) || line.lastWord().length() < 2);
  face.italic = italic > kMinFaceShare * all;
  if (tagged < kMinFaceShare * all) face.headingLevel = 0;
  return face;
}

bool isSameSize(const Line& a, const Line& b) { return std::abs(a.size - b.size) < kSameSizeShare * a.size; }

// The usual distance between the baselines of a paragraph, in ems.
float findLeading(Lines flow, const Box& column, bool isTypewritten) {
  std::vector<float> pitches;
  for (size_t index = 1; index < flow.size(); index++) {
    const Line& above = flow[index - 1];
    const float pitch = (above.baseline - flow[index].baseline) / above.size;
    const bool isProse = above.box.width() > kMinFullLineShare * column.width() && isCode(above) == isTypewritten;
    if (isProse && isSameSize(above, flow[index]) && pitch > kMinLeadingEms && pitch < kMaxLeadingEms) {
      pitches.push_back(pitch);
    }
  }
  return pitches.size() < 2 ? kDefaultLeadingEms : quantile(pitches, kLeadingQuantile, 0);
}

float gapBefore(const Line& line, size_t index) {
  return (line.fragments[index].box.left - line.fragments[index - 1].box.right) / line.size;
}

// Its parts are set apart, as in a form or a formula with its number.
bool isSpread(const Line& line) {
  for (size_t index = 1 + line.fragments[0].isMarker(); index < line.fragments.size(); index++) {
    if (gapBefore(line, index) > kMinKeptGapEms) return true;
  }
  return false;
}

bool wraps(const Line& line, const Line& next, float margin) {
  if (line.lastWord().last == kLineEndHyphen) return true;
  const float nextWord = isWide(next.firstWord().first) ? next.size : next.firstWord().box.width();
  if (line.box.width() < kMinWrappedEms * line.size) return false;
  return !isSpread(line) && !isSpread(next) && line.box.right + nextWord + kMarginSlackEms * line.size > margin;
}

bool hasMoreThanOneWord(const Line& line) { return &line.firstWord() != &line.lastWord(); }
bool startsWithBullet(const Line& line) { return line.firstWord().isBullet() && hasMoreThanOneWord(line); }
bool startsWithNumber(const Line& line) { return line.firstWord().enumerator && hasMoreThanOneWord(line); }

// Whether `line` starts where the item's text does, after its marker.
bool hangsUnder(const Line& item, const Line& line) {
  const Words words = item.fragments[0].words;
  return std::abs((words.size() > 1 ? words[1].box : item.fragments[1].box).left - line.box.left) <
         kAlignedEms * line.size;
}

}  // namespace

void ParagraphWriter::startFlow(Lines flow) {
  isNewFlow_ = true;
  column_ = boundsOf(flow);
  leading_ = findLeading(flow, column_, isTypewritten_);
}

void ParagraphWriter::add(Line added) {
  Entry next{std::move(added), {}};
  const Line& line = next.line;
  next.face = faceOf(line);
  next.face.monospace = !isTypewritten_ && isCode(line) && leadingMark(line, source_.glyphs).empty();
  if (!open_.empty()) {
    Entry& last = open_.back();
    if (isNewFlow_) {
      last.wraps = continuesInNextColumn(next);
      if (!last.wraps) flush();
    } else {
      const bool isLong =
          last.line.box.width() > std::max(kMinLongLineEms * line.size, kMinLongLineShare * column_.width());
      last.wraps = wraps(last.line, line, isLong ? std::max(right_, line.box.right) : column_.right);
      if (!(open_[0].face.monospace ? continuesCode(next) : continuesText(next))) flush();
    }
  }
  next.startsFlow = isNewFlow_;
  isNewFlow_ = false;
  if (open_.empty()) indent_ = line.box.left - column_.left;
  right_ = open_.empty() ? line.box.right : std::max(right_, line.box.right);
  open_.push_back(std::move(next));
}

bool ParagraphWriter::continuesCode(const Entry& next) const {
  const Line& last = open_.back().line;
  const bool isLineNumber = !hasMoreThanOneWord(next.line) && next.line.firstWord().kind == WordKind::Number &&
                            open_[0].line.firstWord().kind == WordKind::Number;
  return (next.face.monospace || isLineNumber) &&
         last.baseline - next.line.baseline < kMaxCodePitchEms * open_[0].line.size;
}

bool ParagraphWriter::continuesText(const Entry& next) const {
  const Entry& last = open_.back();
  const Line& above = last.line;
  const Line& line = next.line;
  const float em = std::max(above.size, line.size);
  const float pitch = (above.baseline - line.baseline) / em;
  if (above.lastWord().last == kLineEndHyphen && above.lastWord().end == line.firstWord().begin) return true;
  if (last.face.headingLevel != next.face.headingLevel) return false;
  // The parts of a formula.
  if (pitch > -kMaxFormulaRiseEms &&
      pitch < kMaxFormulaDropEms + kFormulaDropShare * std::min(above.size, line.size) / em)
    return true;
  const bool isMidSentence = last.wraps && !endsSentence(above.lastWord().last);
  const bool runsOn = isMidSentence && line.fragments[0].startsLowerCase();
  if (pitch < 0 || pitch > std::max(runsOn ? kMaxRunOnPitchEms : kMaxPitchEms, kMaxLeadingRatio * leading_))
    return false;
  if (!isSameSize(above, line) && !(runsOn && std::abs(above.size - line.size) < kNearSizeShare * em)) return false;
  if (next.face.monospace && !last.wraps) return false;

  if (!leadingMark(line, source_.glyphs).empty() && !leadingMark(open_[0].line, source_.glyphs).empty()) return false;

  if (isTick(line.firstWord().first) && hasMoreThanOneWord(line)) return false;
  if (startsWithBullet(line) && !(isMidSentence && !isItem() && isAnyOf(line.firstWord().first, u"-–*·"))) return false;
  if (startsWithNumber(line) && (!isMidSentence || (isItem() && line.box.left < open_[0].line.box.left + em / 2))) {
    return false;
  }
  if (last.face.bold != next.face.bold) {
    return last.face.bold ? runsOn || (last.wraps && line.firstWord().face.bold) : isMidSentence;
  }
  if (last.face.italic != next.face.italic && !isMidSentence) return false;

  const float shift = (line.box.left - above.box.left) / em;
  if (std::abs(line.box.center().x - above.box.center().x) < kAlignedEms * em) return true;
  if (isItem() && hangsUnder(open_[0].line, line)) return true;
  if (shift > kMinIndentEms) return last.wraps && (open_.size() == 1 || isMidSentence);
  if (shift < -kMinIndentEms) return last.wraps && (open_.size() == 1 ? !isItem() || isMidSentence : isMidSentence);
  return true;
}

bool ParagraphWriter::continuesInNextColumn(const Entry& next) const {
  const Line& above = open_.back().line;
  const Word& word = above.lastWord();
  if (word.last == kLineEndHyphen) return word.end == next.line.firstWord().begin;
  return open_.size() > 1 && !open_[0].face.monospace && above.fragments.back().isWordy() && !endsSentence(word.last) &&
         isSameSize(above, next.line) && next.line.fragments[0].startsLowerCase();
}

bool ParagraphWriter::isItem() const { return startsWithBullet(open_[0].line) || startsWithNumber(open_[0].line); }

MarkedText ParagraphWriter::writeText() const {
  constexpr std::u16string_view kSpaces = u"                ";
  TextBuilder text(source_);
  const Entry* last = nullptr;
  for (const Entry& entry : open_) {
    const Line& line = entry.line;
    // A space would be wrong within Chinese or Japanese.
    const bool isJoined =
        last && last->wraps && !(isWide(last->line.lastWord().last) && isWide(line.firstWord().first));
    text.add(line.fragments[0].words, isJoined ? u" " : u"\n");
    for (size_t index = 1; index < line.fragments.size(); index++) {
      const float gap = gapBefore(line, index);
      text.add(line.fragments[index].words,
               kSpaces.substr(0, gap > kMinKeptGapEms ? std::min<float>(gap, kSpaces.size()) : 1));
    }
    last = &entry;
  }
  return text.finish();
}

void ParagraphWriter::flush() {
  if (open_.empty()) return;
  Block& block = blocks_.emplace_back();
  block.box = open_[0].line.box;
  block.size = open_[0].line.size;
  block.face = open_[0].face;
  block.lineCount = static_cast<int>(open_.size());
  block.indent = indent_;
  block.mark = leadingMark(open_[0].line, source_.glyphs);
  std::vector<const Line*> lines;
  for (const Entry& entry : open_) {
    lines.push_back(&entry.line);
    block.box = block.box.joined(entry.line.box);
    if (block.boxes.empty() || entry.startsFlow) block.boxes.push_back(entry.line.box);
    block.boxes.back() = block.boxes.back().joined(entry.line.box);
    block.face.bold &= entry.face.bold;
    block.face.italic &= entry.face.italic;
  }
  block.kind = block.face.monospace ? BlockKind::Code : (isItem() ? BlockKind::Item : BlockKind::Paragraph);
  block.text = block.face.monospace ? writeCode(lines, source_.glyphs) : writeText();
  open_.clear();
}

void demoteFalseItems(std::span<Block> blocks) {
  const auto isItem = [&](size_t index) { return index < blocks.size() && blocks[index].kind == BlockKind::Item; };
  const auto isStarred = [&](size_t index) { return isItem(index) && blocks[index].text.text().starts_with('*'); };
  const auto isNested = [&](size_t a, size_t b) {
    return isItem(b) && std::abs(blocks[a].indent - blocks[b].indent) > blocks[a].size;
  };
  for (size_t index = 0; index < blocks.size(); index++) {
    if (!isItem(index)) continue;
    const std::u16string& text = blocks[index].text.text();
    const bool isNote = isStarred(index) && !isStarred(index - 1) && !isStarred(index + 1) &&
                        !isNested(index, index - 1) && !isNested(index, index + 1);
    const bool isAmount = isAnyOf(text.front(), u"-–") && isDigit(text.back()) && std::ranges::none_of(text, isLetter);
    if (isNote || isAmount) blocks[index].kind = BlockKind::Paragraph;
  }
}

}  // namespace pincer::layout

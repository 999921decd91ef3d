#include "pdf/text/doubts.h"

#include "pdf/text/glyph_reader.h"
#include "text/accents.h"
#include "text/characters.h"
#include "text/line_breaks.h"
#include "text/word_spacing.h"

namespace pincer {
namespace {

// Few words are as long, and few lines of words that run together have none.
constexpr size_t kMinSuspectLength = 13;
constexpr size_t kMinLoneCharacters = 2;
constexpr float kMaxLevelPoints = 0.3f;

bool mayShareBaseline(Point a, Point b) {
  return std::min(std::abs(a.x - b.x), std::abs(a.y - b.y)) <= kMaxLevelPoints;
}

class Finder {
 public:
  Finder(const CharList& chars, const SpelledText& spelled) : chars_(chars), spelled_(spelled), text_(spelled.text) {}

  Doubts find() && {
    for (size_t begin = 0; begin < text_.size();) {
      const size_t end = checkLine(begin);
      begin = std::min(text_.find_first_not_of(u"\r\n ", end + 1), text_.size());
      if (!doubts_.lineBreaks && begin < text_.size()) checkBreak(end, begin);
    }
    return doubts_;
  }

 private:
  Box boxAt(size_t position) const { return chars_.box(spelled_.indexAt(position)); }

  // Returns where it ends.
  size_t checkLine(size_t begin) {
    size_t wordBegin = begin, loneCharacters = 0, position = begin;
    bool mayBeTight = false;
    for (;; position++) {
      // The text has a terminator.
      const char16_t code = text_[position];
      if (isBetween(code, 'a', 'z') || isBetween(code, '!', ']')) continue;
      const bool endsLine = code == '\r' || code == kLineEndHyphen || position == text_.size();
      if (code != ' ' && !endsLine) {
        checkCharacter(position);
        continue;
      }
      const size_t length = position - wordBegin;
      if (length == 1 && !doubts_.spacedLetters) loneCharacters += mayBeSpaced(endsLine ? wordBegin - 1 : position);
      if (length >= kMinSuspectLength && !mayBeTight && !doubts_.tightWords) mayBeTight = hasGap(wordBegin, position);
      if (endsLine) break;
      wordBegin = position + 1;
    }
    if (loneCharacters >= kMinLoneCharacters) doubts_.spacedLetters = changes(joinSpacedLetters, begin, position);
    if (mayBeTight) doubts_.tightWords = changes(partTightWords, begin, position);
    return position;
  }

  void checkCharacter(size_t position) {
    const char16_t code = text_[position];
    if (code >= 0x300) {
      doubts_.rightToLeft |= isRightToLeftLetter(code);
      doubts_.syllables |= isSyllabic(code);
    }
    if (doubts_.accents || !combiningFormOf(code)) return;
    if (code > '~') {
      doubts_.accents = true;
      return;
    }
    // These are far more often signs in their own right.
    const size_t begin = position - std::min<size_t>(position, 3);
    const Glyphs glyphs = readGlyphs(chars_, spelled_, begin, std::min(position + 4, text_.size()));
    for (uint32_t letter = 0; letter < glyphs.list.size(); letter++) {
      doubts_.accents |= isAccentOn(glyphs, position - begin, letter);
    }
  }

  // Whether this is a space of PDFium's own, and a narrow one, beside a character that is not alone in standing alone.
  bool mayBeSpaced(size_t space) const {
    if (space == 0 || space >= text_.size() - 1 || !chars_.isGenerated(spelled_.indexAt(space))) return false;
    const auto isLone = [&](size_t position, size_t beyond) {
      return (isLetter(text_[position]) || isDigit(text_[position])) &&
             (beyond >= text_.size() || isSpace(text_[beyond]));
    };
    const bool isPair = isLone(space - 1, space - 2) && isLone(space + 1, space + 2);
    const Box before = boxAt(space - 1), after = boxAt(space + 1);
    const float side = std::max(before.width(), before.height());
    return before.grown(side * (isPair ? kMaxLetterGap : kMinWordGap)).touches(after);
  }

  bool hasGap(size_t begin, size_t end) const {
    Box last = boxAt(begin);
    for (size_t position = begin + 1; position < end; position++) {
      const Box box = boxAt(position);
      if (!last.grown(kMinTightSpace * std::max(box.width(), box.height())).touches(box) && isLetter(text_[position]) &&
          !isWide(text_[position])) {
        return true;
      }
      last = box;
    }
    return false;
  }

  bool changes(void (*correct)(const Glyphs&, std::span<Joint>), size_t begin, size_t end) const {
    const Glyphs glyphs = readGlyphs(chars_, spelled_, begin, end);
    std::vector<Joint> joints = findJoints(glyphs);
    correct(glyphs, joints);
    return std::ranges::any_of(joints, &Joint::isRewritten);
  }

  void checkBreak(size_t last, size_t next) {
    while (last > 0 && isSpace(text_[last])) last--;
    const Point from = chars_.origin(spelled_.indexAt(last)), to = chars_.origin(spelled_.indexAt(next));
    if (!mayShareBaseline(from, to)) return;
    const Glyphs glyphs = readGlyphs(chars_, spelled_, last, next + 1);
    for (const Joint& joint : findJoints(glyphs)) doubts_.lineBreaks |= isFalseBreak(glyphs, joint);
  }

  const CharList& chars_;
  const SpelledText& spelled_;
  const std::u16string& text_;
  Doubts doubts_;
};

// Whether this character stands on the same baseline as the one before it, but further back.
bool stepsBack(const CharList& chars, int index) {
  int last = index - 1;
  while (last >= 0 && chars.isGenerated(last)) last--;
  if (last < 0) return false;
  const Point from = chars.origin(last), to = chars.origin(index);
  if (!mayShareBaseline(from, to)) return false;
  const Style style = chars.style(index);
  return (to.x - from.x) * style.direction.x + (to.y - from.y) * style.direction.y < -kMinWordGap * style.size;
}

// PDFium sorts a line's objects from the left of the page as it is shown, whichever way they run.
bool isShownUpsideDown(Point direction, int quarterTurns) {
  const float rightward = quarterTurns % 2 ? direction.y : direction.x;
  return (quarterTurns < 2 ? rightward : -rightward) < -0.5f;
}

}  // namespace

Doubts findDoubts(const CharList& chars, const SpelledText& spelled, std::span<const FontUse> fonts, int quarterTurns) {
  Doubts doubts = Finder(chars, spelled).find();
  for (const FontUse& use : fonts) {
    doubts.lineOrder |= isShownUpsideDown(chars.style(use.runs[0].begin).direction, quarterTurns);
    for (const FontUse::Run& run : use.runs) doubts.lineOrder = doubts.lineOrder || stepsBack(chars, run.begin);
    for (const int index : use.resumptions) doubts.lineOrder = doubts.lineOrder || stepsBack(chars, index);
  }
  return doubts;
}

}  // namespace pincer

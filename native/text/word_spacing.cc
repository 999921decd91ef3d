#include "text/word_spacing.h"

#include <string>

#include "text/characters.h"

namespace pincer {
namespace {

using Joints = std::span<Joint>;

// All in ems.
constexpr float kMaxTouchingGap = 0.03f;
constexpr float kMinLetterGap = 0.08f;
constexpr float kMaxLetterGapOfOneWord = 0.62f;
constexpr float kMaxGapInPhrase = 3;
// Kerning moves a pair of spaced letters this far in or out.
constexpr float kMaxKerningIn = 0.2f;
constexpr float kMaxKerningOut = 0.12f;
constexpr float kSameGap = 0.025f;
constexpr float kMinUsualSpace = 0.2f;
constexpr float kMinEvidentTightSpace = 0.07f;

constexpr size_t kMinSpacedLetters = 4;
constexpr size_t kMinTightSpaces = 3;
// Keeps a page of very many sizes linear.
constexpr size_t kMaxSettings = 32;

// A gap that a page has been seen to use with type of one size, and so may use where there is less to go by.
class Settings {
 public:
  void add(float size, float gap) {
    if (list_.size() < kMaxSettings && !has(size, gap)) list_.push_back({size, gap});
  }
  bool has(float size, float gap) const {
    return std::ranges::any_of(list_, [&](const Setting& setting) {
      return std::abs(setting.size - size) < 0.02f * size && std::abs(setting.gap - gap) < kSameGap;
    });
  }

 private:
  struct Setting {
    float size;
    float gap;
  };
  std::vector<Setting> list_;
};

// Each longest stretch of joints whose indexes pass the test.
std::vector<Joints> stretchesOf(Joints joints, auto belongs) {
  std::vector<Joints> stretches;
  for (size_t end = 0; end < joints.size(); end++) {
    const size_t begin = end;
    while (end < joints.size() && belongs(end)) end++;
    if (end > begin) stretches.push_back(joints.subspan(begin, end - begin));
  }
  return stretches;
}

float medianOf(std::vector<float> values) {
  const auto middle = values.begin() + (values.size() - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

size_t countNear(std::span<const float> gaps, float gap) {
  return std::ranges::count_if(gaps, [&](float each) { return std::abs(each - gap) < kSameGap; });
}

bool isInLine(const Joint& joint) {
  return joint.runsOn() && joint.isSameSize && joint.separator != Separator::LineBreak;
}
bool isCased(char16_t code) { return isLowerCase(code) || isUpperCase(code); }
float sizeAt(const Glyphs& glyphs, const Joint& joint) { return glyphs.styleOf(glyphs.list[joint.next]).size; }

std::u16string spell(const Glyphs& glyphs, Joints word) {
  std::u16string text(1, glyphs.list[word.front().last].code);
  for (const Joint& joint : word) text += glyphs.list[joint.next].code;
  return text;
}

// Not a formula, a row of grades or the alphabet.
bool readsAsWord(std::u16string_view text) {
  std::u16string letters;
  size_t vowels = 0, flips = 0;
  for (const char16_t code : text) {
    if (isAnyOf(code, u"=+<>|") || code >= 0x2190) return false;
    if (!isCased(code)) continue;
    flips += !letters.empty() && isLowerCase(letters.back()) && isUpperCase(code);
    vowels += code > 'z' || isAnyOf(code | 0x20, u"aeiouy");
    letters += code;
  }
  if (letters.size() < kMinSpacedLetters || letters.size() * 3 < text.size() * 2 || flips * 5 > letters.size())
    return false;
  if (vowels * 7 < letters.size() || std::ranges::is_sorted(letters)) return false;
  std::ranges::sort(letters);
  return std::unique(letters.begin(), letters.end()) - letters.begin() > 2;
}

// Nobody types a space on both sides of a decimal point.
bool readsAsAmount(std::u16string_view text) {
  const auto isPoint = [](char16_t code) { return code == '.' || code == ','; };
  if (text.size() < 4 || !isDigit(text.back()) || std::ranges::none_of(text, isPoint)) return false;
  for (size_t index = 1; index < text.size(); index++) {
    if (!isDigit(text[index]) && !(isPoint(text[index]) && isDigit(text[index - 1]))) return false;
  }
  return isDigit(text[text.size() - 2]);
}

// Glyphs in a row, none of which touches the next.
struct SpacedPhrase {
  std::vector<Joints> words;
  bool isEvident = false;
};

std::vector<float> letterGapsOf(Joints joints) {
  std::vector<float> gaps;
  for (const Joint& joint : joints) {
    if (!joint.isTyped && joint.gap < kMaxLetterGap) gaps.push_back(joint.gap);
  }
  return gaps;
}

// `joints` are some of `all`, and are taken to be spaced by `gap`.
SpacedPhrase readPhrase(const Glyphs& glyphs, Joints all, Joints joints, float gap) {
  SpacedPhrase phrase;
  std::vector<float> gaps;
  bool hasAmount = false;
  const auto isInWord = [&](size_t index) {
    return !joints[index].isTyped && joints[index].gap < gap + kMaxKerningOut;
  };
  const auto touches = [](const Joint& joint) { return joint.isMeasured && joint.separator == Separator::None; };
  std::u16string text;
  size_t longest = 0;

  for (const Joints word : stretchesOf(joints, isInWord)) {
    // If it runs into an ordinary word, its gaps are ordinary spaces.
    if (word.data() == joints.data() && word.data() != all.data() && touches(word.data()[-1])) continue;
    if (&word.back() == &joints.back() && &word.back() != &all.back() && touches(word.data()[word.size()])) continue;
    if (std::ranges::any_of(word, [&](const Joint& joint) { return joint.gap < gap - kMaxKerningIn; })) continue;
    phrase.words.push_back(word);
    const std::u16string spelled = spell(glyphs, word);
    hasAmount |= readsAsAmount(spelled);
    longest = std::max(longest, spelled.size());
    if (std::ranges::any_of(spelled, isCased)) text += spelled;
    for (const Joint& joint : word) gaps.push_back(joint.gap);
  }
  const bool isClose = gap < kMaxLetterGapOfOneWord || (phrase.words.size() > 1 && longest >= kMinSpacedLetters);
  phrase.isEvident =
      countNear(gaps, gap) * 2 > gaps.size() && (hasAmount || (longest >= 3 && isClose && readsAsWord(text)));
  return phrase;
}

// A line, with the gaps in it that may be spaces.
struct TightLine {
  Joints joints;
  std::vector<Joint*> spaces;
  float gap = 0;
  bool isEvident = false;
};

TightLine readTightLine(const Glyphs& glyphs, Joints joints) {
  TightLine line;
  line.joints = joints;
  std::vector<float> gaps;
  size_t touching = 0, stray = 0, usual = 0, betweenLetters = 0;
  for (Joint& joint : joints) {
    if (joint.gap < kMaxTouchingGap) {
      touching++;
    } else if (joint.gap < kMinTightSpace) {
      stray++;
    } else if (joint.gap >= kMinUsualSpace) {
      usual += joint.gap < 1;
    } else {
      gaps.push_back(joint.gap);
      betweenLetters += isCased(glyphs.list[joint.last].code) && isCased(glyphs.list[joint.next].code);
      if (joint.separator == Separator::None) line.spaces.push_back(&joint);
    }
  }
  // In a line with spaces of the usual width, narrow gaps are something else.
  if (line.spaces.empty() || usual * 3 > gaps.size() || stray * 10 > touching || gaps.size() * 3 > touching * 2)
    return {};
  line.gap = medianOf(gaps);
  line.isEvident = line.gap > kMinEvidentTightSpace && betweenLetters >= kMinTightSpaces &&
                   countNear(gaps, line.gap) * 3 >= gaps.size() * 2 && gaps.size() * 14 > touching;
  return line;
}

}  // namespace

void joinSpacedLetters(const Glyphs& glyphs, Joints joints) {
  const auto isSlightlySpaced = [&](size_t index) {
    return index < joints.size() && joints[index].gap > kMinLetterGap && joints[index].gap < kMinUsualSpace;
  };
  const auto isSpaced = [&](size_t index) {
    const Joint& joint = joints[index];
    const bool isKerned = isSlightlySpaced(index - 1) && isSlightlySpaced(index + 1);
    return isInLine(joint) && (joint.gap > kMaxTouchingGap || isKerned) && joint.gap < kMaxGapInPhrase;
  };
  const auto join = [](const SpacedPhrase& phrase) {
    for (const Joints word : phrase.words) {
      for (Joint& joint : word) joint.set(Separator::None);
    }
  };
  std::vector<Joints> undecided;
  Settings settings;
  for (const Joints stretch : stretchesOf(joints, isSpaced)) {
    const std::vector<float> gaps = letterGapsOf(stretch);
    const float gap = gaps.empty() ? 0 : medianOf(gaps);
    const SpacedPhrase phrase = gap < kMinLetterGap ? SpacedPhrase{} : readPhrase(glyphs, joints, stretch, gap);
    if (phrase.isEvident) {
      settings.add(sizeAt(glyphs, stretch[0]), gap);
      join(phrase);
    } else if (!gaps.empty()) {
      undecided.push_back(stretch);
    }
  }
  const bool typesSpaces = std::ranges::any_of(joints, &Joint::isTyped);
  for (const Joints stretch : undecided) {
    const std::vector<float> gaps = letterGapsOf(stretch);
    const auto isKnown = [&](float gap) {
      return (typesSpaces || gap < kMinUsualSpace) && settings.has(sizeAt(glyphs, stretch[0]), gap);
    };
    if (const auto gap = std::ranges::find_if(gaps, isKnown); gap != gaps.end())
      join(readPhrase(glyphs, joints, stretch, *gap));
  }
}

void partTightWords(const Glyphs& glyphs, Joints joints) {
  std::vector<TightLine> lines;
  Settings settings;
  for (const Joints stretch : stretchesOf(joints, [&](size_t index) { return isInLine(joints[index]); })) {
    TightLine line = readTightLine(glyphs, stretch);
    if (line.isEvident) settings.add(sizeAt(glyphs, stretch[0]), line.gap);
    if (!line.spaces.empty()) lines.push_back(std::move(line));
  }
  for (const TightLine& line : lines) {
    if (!line.isEvident && !settings.has(sizeAt(glyphs, *line.spaces[0]), line.gap)) continue;
    // Where the spaces were drawn, they say more than the gaps do.
    const auto isDrawn = [&](const Joint& joint) {
      return glyphs.list[joint.last].style != glyphs.list[joint.next].style &&
             glyphs.styleOf(glyphs.list[joint.next]).followsSpace;
    };
    if (std::ranges::any_of(line.joints, isDrawn)) {
      for (Joint& joint : line.joints) {
        if (isDrawn(joint)) joint.set(Separator::Space);
      }
    } else {
      for (Joint* joint : line.spaces) joint->set(Separator::Space);
    }
  }
}

}  // namespace pincer

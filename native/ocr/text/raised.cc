#include "ocr/text/raised.h"

namespace pincer::ocr {
namespace {

// In heights of the line. Quotation marks and the degree sign are smaller.
constexpr float kMinHeight = 0.42f;
constexpr float kMinLoneHeight = 0.52f;
constexpr float kMinRise = 0.24f;
constexpr float kMinTop = 0.8f;
constexpr float kMaxGap = 0.4f;
constexpr float kMinSpace = 0.28f;
constexpr float kMaxDoubt = 0.25f;
// Only pictures give more.
constexpr size_t kMaxGroups = 300;

// The upper ring of a percent sign, a question mark and the top of a broken letter have ink under them.
bool isRaised(const Line& line, size_t index) {
  const Rect& box = line.blobs[index].box;
  const float baseline = line.baselineAt(box.middleX());
  if (box.height() < kMinHeight * line.height || baseline - box.bottom < kMinRise * line.height ||
      baseline - box.top < kMinTop * line.height) {
    return false;
  }
  return std::ranges::none_of(line.blobs, [&](const Blob& other) {
    const int shared = std::min(other.box.right, box.right) - std::max(other.box.left, box.left);
    return other.box.bottom > box.bottom + 2 && 4 * shared > box.width() && other.area > 3;
  });
}

bool isBlankBetween(const Line& line, float left, float right) {
  return std::ranges::none_of(line.blobs,
                              [&](const Blob& blob) { return blob.box.right > left && blob.box.left < right; });
}

// As an apostrophe is.
bool isWithinWord(const Line& group, const Line& line) {
  const float reach = kMinSpace * line.height;
  const auto isLetterBetween = [&](float left, float right) {
    return std::ranges::any_of(line.blobs, [&](const Blob& blob) {
      return blob.box.right > left && blob.box.left < right && blob.box.height() > line.height / 2;
    });
  };
  return group.blobs.size() == 1 && isLetterBetween(group.box.left - reach, group.box.left) &&
         isLetterBetween(group.box.right, group.box.right + reach);
}

std::vector<Line> findRaised(const Line& line) {
  std::vector<Line> groups;
  for (size_t index = 0; index < line.blobs.size(); index++) {
    if (!isRaised(line, index)) continue;
    const Blob& blob = line.blobs[index];
    if (groups.empty() || blob.box.left - groups.back().box.right > kMaxGap * line.height) {
      groups.push_back({blob.box, 0, 0, 0, {}});
    }
    groups.back().box = groups.back().box.joined(blob.box);
    groups.back().blobs.push_back(blob);
  }
  std::erase_if(groups, [&](const Line& group) {
    return isWithinWord(group, line) || (group.blobs.size() == 1 && group.box.height() < kMinLoneHeight * line.height);
  });
  for (Line& group : groups) measure(group, 0);
  return groups;
}

// Such as "12", "(3)" or "(a)". A ring as wide as it is high is a degree sign.
bool isNumberOrNoteMark(const LineText& text, const Line& group) {
  const std::u16string word = join(text);
  if (word == u"0" && group.box.width() > 0.85f * group.box.height()) return false;
  if (word.size() == 3 && word.front() == '(' && word.back() == ')') return true;
  return word.find_first_not_of(u"0123456789(), ") == word.npos && word.find_first_of(u"0123456789") != word.npos;
}

// Empty for a group that is no such thing. So few pixels are read well by some cuts and not by others.
std::vector<LineText> readNoteMarks(const Model& model, const Grey& darkness, std::span<const Line> groups) {
  std::vector<LineText> best(groups.size());
  for (const Framing framing : {Framing{}, Framing{0.1f, 0.2f, 0.2f, 0.9f}, Framing{0.05f, 0.1f, 0.15f, 0.7f},
                                Framing{0.15f, 0.3f, 0.3f, 1.2f}}) {
    std::vector<LineText> texts = readLines(model, darkness, groups, framing);
    for (size_t index = 0; index < groups.size(); index++) {
      const float maxDoubt = best[index].empty() ? kMaxDoubt : doubtOf(best[index]);
      if (isNumberOrNoteMark(texts[index], groups[index]) && doubtOf(texts[index]) < maxDoubt)
        best[index] = std::move(texts[index]);
    }
  }
  return best;
}

}  // namespace

std::vector<LineText> liftRaised(const Model& model, Grey& darkness, std::span<Line> lines) {
  std::vector<Line> groups;
  std::vector<size_t> owners;
  for (size_t index = 0; index < lines.size(); index++) {
    if (lines[index].blobs.size() < 2 || groups.size() >= kMaxGroups) continue;
    std::ranges::move(findRaised(lines[index]), std::back_inserter(groups));
    owners.resize(groups.size(), index);
  }
  std::vector<LineText> raised(lines.size());
  const std::vector<LineText> texts = readNoteMarks(model, darkness, groups);
  for (size_t index = 0; index < groups.size(); index++) {
    const Rect& box = groups[index].box;
    Line& line = lines[owners[index]];
    if (texts[index].empty() || groups[index].blobs.size() == line.blobs.size()) continue;
    darkness.fill(box.grown(1, 2), 0);
    std::erase_if(line.blobs, [&](const Blob& blob) { return blob.box.clipped(box).area() == blob.box.area(); });
    if (!line.blobs.empty()) line.fitBox();
    for (const Letter& letter : texts[index]) {
      if (!letter.isSpace()) raised[owners[index]].emplace_back(letter).marks = kSuper;
    }
  }
  return raised;
}

void insertRaised(const LineText& raised, const Line& line, LineText& text) {
  for (const Letter& letter : raised) {
    auto at =
        std::ranges::find_if(text, [&](const Letter& other) { return other.left + other.right > 2 * letter.left; });
    // It belongs to the word before it, or else it starts the line.
    if (at != text.begin() && at[-1].isSpace()) at--;
    const bool needsSpace = at != text.end() && !at->isSpace() && &letter == &raised.back() &&
                            isBlankBetween(line, letter.right, letter.right + kMinSpace * line.height);
    if (at != text.end() && at->isSpace()) at->left = std::min(letter.right, at->right);
    at = text.insert(at, letter);
    if (needsSpace) text.insert(at + 1, {u" ", letter.right, at[1].left, 1});
  }
}

}  // namespace pincer::ocr

#include "text/overprint.h"

#include <cmath>
#include <unordered_map>

namespace pincer {
namespace {

using BoxSource = std::function<Box(size_t)>;

constexpr float kMaxShiftOfHeight = 0.15f;
// Under one advance, so that the two of "ll" are never taken for one.
constexpr float kMaxShiftOfWidth = 0.7f;
constexpr size_t kUsualLineLength = 40;
constexpr size_t kMinDoubledLetters = 3;
// A stray repeat is left as it is: it costs a reader nothing, and the page stays exactly PDFium's.
constexpr size_t kMinRepeats = 3;
constexpr size_t kMinRepeatedShareDivisor = 10;

bool liesOn(const Box& a, const Box& b) {
  const float reach = kMaxShiftOfHeight * std::max(a.width(), a.height());
  return std::abs(a.left - b.left) < std::min(reach, kMaxShiftOfWidth * a.width()) &&
         std::abs(a.bottom - b.bottom) < std::min(reach, kMaxShiftOfWidth * a.height()) &&
         std::abs(a.width() - b.width()) < reach;
}

// Dot leaders are packed tightly enough to pass for overprints.
bool isFiller(char16_t code) { return isSpace(code) || code == '.' || code == '_'; }

class Finder {
 public:
  Finder(std::u16string_view text, const BoxSource& boxAt) : text_(text), boxAt_(boxAt) {}

  std::vector<Overprint> find() && {
    lines_.reserve(text_.size() / kUsualLineLength);
    for (size_t start = 0; start < text_.size();) {
      const size_t end = std::min(text_.find(u'\r', start), text_.size());
      if (!findRepeatedLine(start, end) && !findDoubledLetters(start, end)) findRepeatedWords(start, end);
      start = end + 2;
    }
    size_t repeatedUnits = 0;
    for (const Overprint& repeat : repeats_) repeatedUnits += repeat.length;
    if (repeats_.size() >= kMinRepeats || repeatedUnits * kMinRepeatedShareDivisor >= text_.size()) {
      letters_.insert(letters_.end(), repeats_.begin(), repeats_.end());
    }
    return std::move(letters_);
  }

 private:
  bool isOverprint(size_t original, size_t copy, size_t length) const {
    return !isFiller(text_[copy]) && text_.substr(original, length) == text_.substr(copy, length) &&
           liesOn(boxAt_(original), boxAt_(copy)) && liesOn(boxAt_(original + length - 1), boxAt_(copy + length - 1));
  }

  // A line that was drawn before, or whose second half is its first.
  bool findRepeatedLine(size_t start, size_t end) {
    while (start < end && isSpace(text_[start])) start++;
    while (end > start && isSpace(text_[end - 1])) end--;
    const size_t length = end - start;
    if (length < 2) return false;
    const auto [earlier, isNew] = lines_.try_emplace(text_.substr(start, length), start);
    if (!isNew && isOverprint(earlier->second, start, length)) {
      repeats_.push_back({earlier->second, start, length});
      return true;
    }
    earlier->second = start;
    if (length < 4 || !isOverprint(start, end - length / 2, length / 2)) return false;
    repeats_.push_back({start, end - length / 2, length / 2});
    return true;
  }

  bool findDoubledLetters(size_t start, size_t end) {
    const auto isPair = [&](size_t index) { return index + 1 < end && text_[index] == text_[index + 1]; };
    // Counted without branches, since nearly every line has too few.
    uint16_t pairs = 0;
    for (size_t index = start + 1; index < end; index++) pairs += text_[index] == text_[index - 1];
    if (pairs < kMinDoubledLetters) return false;
    size_t first = start;
    while (first < end && !(isPair(first) && isPair(first + 2) && isPair(first + 4) && !isFiller(text_[first])))
      first++;
    if (first == end) return false;
    std::vector<Overprint> found;
    for (size_t index = start; index < end; index++) {
      if (!isPair(index)) continue;
      const Box original = boxAt_(index);
      const Box copy = boxAt_(index + 1);
      // The two of an "ff" ligature share one box exactly.
      const bool isLigature = text_[index] == 'f' && original.left == copy.left && original.bottom == copy.bottom;
      if (isLigature || !liesOn(original, copy)) continue;
      found.push_back({index, index + 1, 1});
    }
    if (found.size() < kMinDoubledLetters) return false;
    letters_.insert(letters_.end(), found.begin(), found.end());
    return true;
  }

  void findRepeatedWords(size_t start, size_t end) {
    size_t previous = 0;
    size_t previousLength = 0;
    while (start < end) {
      const size_t length = std::min(text_.substr(start, end - start).find(u' '), end - start);
      if (length == previousLength && length > 1 && text_[previous] == text_[start] &&
          isOverprint(previous, start, length))
        repeats_.push_back({previous, start, length});
      previous = start;
      previousLength = length;
      start += length + 1;
    }
  }

  std::u16string_view text_;
  const BoxSource& boxAt_;
  std::unordered_map<std::u16string_view, size_t> lines_;
  std::vector<Overprint> letters_;
  std::vector<Overprint> repeats_;
};

}  // namespace

std::vector<Overprint> findOverprints(std::u16string_view text, const BoxSource& boxAt) {
  return Finder(text, boxAt).find();
}

void removeOverprints(Glyphs& glyphs, const std::vector<Overprint>& overprints) {
  std::vector<Glyph>& list = glyphs.list;
  std::vector<bool> dropped(list.size());
  for (const auto& [original, copy, length] : overprints) {
    for (size_t offset = 0; offset < length; offset++) {
      // Of the two, a reader may see only the upper.
      if (glyphs.styleOf(list[original + offset]).hidden) list[original + offset] = list[copy + offset];
      dropped[copy + offset] = true;
    }
    if (length == 1) continue;
    // What set the copy apart goes with it: its spaces, and the line break before it if it had the line to itself.
    size_t before = copy;
    while (before > 0 && list[before - 1].code == ' ') dropped[--before] = true;
    if (before < 2 || list[before - 1].code != '\n') continue;
    dropped[before - 1] = dropped[before - 2] = true;
    for (size_t after = copy + length; after < list.size() && list[after].code == ' '; after++) dropped[after] = true;
  }
  size_t kept = 0;
  for (size_t index = 0; index < list.size(); index++) {
    if (!dropped[index]) list[kept++] = list[index];
  }
  list.resize(kept);
}

}  // namespace pincer

#include "ocr/glyph_writer.h"

#include <cmath>
#include <map>

#include "text/characters.h"
#include "text/right_to_left.h"

namespace pincer::ocr {
namespace {

// Of the size of the type.
constexpr float kCapitalHeight = 0.7f;
constexpr float kDescent = 0.2f;
// Heights are measured to a pixel or two, and depend on which letters a line has.
constexpr float kMaxSameSizeRatio = 1.14f;
// Of strokes, against those of most of the page.
constexpr float kMinBoldRatio = 1.27f;
constexpr size_t kMinBoldLetters = 4;

// The heights that the page's type comes in, the most used first.
std::vector<float> findUsualHeights(std::span<const ReadLine> lines) {
  std::map<int, size_t> letters;
  for (const auto& [line, text] : lines) letters[std::lround(line.height)] += text.size();
  std::vector<float> heights;
  while (!letters.empty()) {
    const float height = std::ranges::max_element(letters, {}, [](const auto& entry) { return entry.second; })->first;
    heights.push_back(height);
    letters.erase(letters.lower_bound(std::ceil(height / kMaxSameSizeRatio)),
                  letters.upper_bound(height * kMaxSameSizeRatio));
  }
  return heights;
}

// The mean length of a run of ink, which is mostly the width of a stem.
float strokeOf(const Line& line) {
  float area = 0, runs = 0;
  for (const Blob& blob : line.blobs) {
    if (blob.box.height() < line.height / 2) continue;
    area += blob.area;
    runs += blob.runCount;
  }
  return area / std::max(1.f, runs);
}

bool endsInBrokenWord(const LineText& text, const LineText& next) {
  return text.size() > 1 && text.back().text == u"-" && isLetter(text.rbegin()[1].text.back()) &&
         isLetter(next.front().text.front());
}

void addGenerated(std::u16string_view codes, Glyphs& glyphs) {
  for (const char16_t code : codes) glyphs.list.push_back({.code = code, .generated = true, .origin = {}, .box = {}});
}

}  // namespace

bool shareRow(const Line& a, const Line& b) {
  return std::abs(a.baseline - b.baseline) < 0.5f * std::min(a.height, b.height);
}

GlyphWriter::GlyphWriter(std::span<const ReadLine> lines, const Matrix& toPage) : lines_(lines), toPage_(toPage) {
  const std::vector<float> heights = findUsualHeights(lines);
  std::vector<float> weights, byLetter;
  for (const auto& [line, text] : lines) {
    const float own = std::round(line.height);
    const float height = *std::ranges::find_if(heights, [&](float usual) {
      return own >= std::ceil(usual / kMaxSameSizeRatio) && own <= usual * kMaxSameSizeRatio;
    });
    types_.push_back({height / kCapitalHeight, false});
    // Ink spreads by as much in any size, so smaller type looks bolder than it is.
    weights.push_back(strokeOf(line) / std::max(height, heights[0]));
    byLetter.insert(byLetter.end(), text.size(), weights.back());
  }
  if (byLetter.empty()) return;
  const auto usual = byLetter.begin() + byLetter.size() / 2;
  std::ranges::nth_element(byLetter, usual);
  for (size_t index = 0; index < lines.size(); index++) {
    types_[index].bold = lines[index].text.size() >= kMinBoldLetters && weights[index] > kMinBoldRatio * *usual;
  }
}

Point GlyphWriter::middleOf(const Line& line) const {
  return toPage_.apply(Point{float(line.box.middleX()), line.baseline - line.height / 2});
}

void GlyphWriter::write(std::span<const size_t> order, Glyphs& glyphs, std::vector<layout::Face>& faces) const {
  const float scale = std::hypot(toPage_.a, toPage_.b);
  Glyphs added{{}, std::move(glyphs.styles)};
  faces.resize(added.styles.size());
  for (size_t at = 0; at < order.size(); at++) {
    const Type& type = types_[order[at]];
    added.styles.push_back({.size = type.size * scale, .direction = {toPage_.a / scale, toPage_.b / scale}});
    faces.push_back({.bold = type.bold});
    writeLine(order[at], added);
    if (at + 1 == order.size()) break;
    const ReadLine &read = lines_[order[at]], &next = lines_[order[at + 1]];
    if (shareRow(read.line, next.line) && next.line.box.left > read.line.box.left) {
      addGenerated(u" ", added);
    } else if (endsInBrokenWord(read.text, next.text)) {
      added.list.back().code = kLineEndHyphen;
    } else {
      addGenerated(u"\r\n", added);
    }
  }
  if (std::ranges::any_of(added.list, isRightToLeftLetter, &Glyph::code)) orderRightToLeft(added);
  if (!glyphs.list.empty()) addGenerated(u"\r\n", glyphs);
  glyphs.list.insert(glyphs.list.end(), added.list.begin(), added.list.end());
  glyphs.styles = std::move(added.styles);
}

void GlyphWriter::writeLine(size_t index, Glyphs& glyphs) const {
  const auto& [line, text] = lines_[index];
  const float size = types_[index].size;
  for (const Letter& letter : text) {
    const Box box{letter.left, line.baseline - (1 - kDescent) * size, letter.right, line.baseline + kDescent * size};
    for (const char16_t code : letter.text) {
      glyphs.list.push_back({.code = code,
                             .marks = letter.marks,
                             .style = static_cast<uint32_t>(glyphs.styles.size() - 1),
                             .origin = toPage_.apply(Point{letter.left, line.baseline}),
                             .box = toPage_.apply(box)});
    }
  }
}

}  // namespace pincer::ocr

#include "analysis/marks/strokes.h"

#include "text/characters.h"

namespace pincer::marks {
namespace {

// Heights above the baseline, in ems, as are the rest.
struct Band {
  float low;
  float high;
};
constexpr Band kMidline{0.16f, 0.5f};
constexpr Band kUnderline{-0.3f, 0.02f};
constexpr float kMaxThickness = 0.22f;
constexpr float kMinLength = 0.15f;
// A strike may take in a space or a tab.
constexpr float kMaxOverhang = 0.7f;
constexpr float kMinCoveredShare = 0.6f;
constexpr float kMinMinusLength = 0.25f;
constexpr float kMaxMinusLength = 1;
constexpr float kMaxMinusGap = 0.35f;
// Each is compared with every part of the page.
constexpr size_t kMaxMinusSigns = 1000;
constexpr size_t kMaxCoversLookedAt = 2000;
// TeX draws rules as images. Thicker ones are strips of a picture.
constexpr float kMaxImageRulePoints = 1.5f;

// The widest phrase that the line keeps to, or that it stands just before if `mayLead`.
std::optional<Phrase> findPhrase(const Box& line, Band band, bool mayLead, const UprightPage& page) {
  const float y = line.center().y;
  float covered = 0;
  std::optional<Phrase> found;
  const float reach = mayLead ? kMaxMinusGap * page.maxSize : 0;
  page.forEachPhrase(
      {line.left, y - band.high * page.maxSize, line.right + reach, y - band.low * page.maxSize * (band.low < 0)},
      [&](const Phrase& phrase) {
        const float height = phrase.heightOf(y);
        if (height < band.low || height > band.high || line.height() > kMaxThickness * phrase.size) return;
        if (phrase.gapTo(line) > (kMaxMinusGap + 0.1f) * phrase.size || line.width() < kMinLength * phrase.size) return;
        covered += std::max(0.f, phrase.box.clipped(line).width());
        if (!found || phrase.box.width() > found->box.width()) found = phrase;
      });
  if (!found) return {};
  const bool keepsToText = covered > 0 && covered + 2 * kMaxOverhang * found->size >= kMinCoveredShare * line.width();
  return keepsToText || (mayLead && line.width() <= kMaxMinusLength * found->size) ? found : std::nullopt;
}

std::vector<Stroke> findStrokes(const UprightPage& page, const Scene& scene, Band band, bool mayLead) {
  std::vector<Stroke> strokes;
  for (const Part& part : page.parts) {
    if (part.kind != Part::Kind::Level || !isInk(scene.items[part.item])) continue;
    if (const auto phrase = findPhrase(part.box, band, mayLead, page)) strokes.push_back({part, *phrase});
  }
  return strokes;
}

// Where the baselines lie of the glyphs that have the stroke at their own height.
Box lineOf(const Stroke& stroke) {
  const Phrase& phrase = stroke.phrase;
  return {stroke.line.box.left, phrase.baseline - 0.15f * phrase.size, stroke.line.box.right,
          phrase.baseline + 0.15f * phrase.size};
}

// A line that is drawn before the text may be painted over, as the edge of a frame is by its label's background.
bool isSeen(const Stroke& stroke, const UprightPage& page, const Scene& scene) {
  const Drawn& line = scene.items[stroke.line.item];
  const bool isImage = line.kind == Drawn::Kind::Image;
  if (!line.clip.grown(0.5f).contains(page.toPage().apply(stroke.line.box.center()))) return false;
  if (isImage && stroke.line.box.height() > kMaxImageRulePoints) return false;
  if (stroke.line.item > stroke.phrase.item) return true;
  if (scene.items[stroke.phrase.item].fill.isPale() && !isImage) return false;
  const auto after = std::ranges::upper_bound(page.parts, stroke.line.item, {}, &Part::item);
  const auto end = after + std::min<size_t>(page.parts.end() - after, kMaxCoversLookedAt);
  const Point middle = stroke.line.box.clipped(stroke.phrase.box.grown(stroke.phrase.size)).center();
  return std::none_of(after, end, [&](const Part& part) {
    const Drawn& cover = scene.items[part.item];
    return part.kind > Part::Kind::Upright && part.box.contains(middle) && cover.filled && cover.fill.alpha == 255;
  });
}

// Flags the glyphs on the stroke, if it is as long as they are.
void flag(const Stroke& stroke, Marks mark, GlyphEditor& editor) {
  const float size = stroke.phrase.size;
  const auto isSmall = [&](uint32_t index) { return editor.sizeOf(index) < 0.87f * size; };
  const std::vector<uint32_t> glyphs = editor.find(lineOf(stroke));
  if (std::ranges::all_of(glyphs, isSmall)) return;
  Box span = editor.boxOf(glyphs[0]);
  for (const uint32_t index : glyphs) span = span.joined(editor.boxOf(index));
  const Box& line = stroke.line.box;
  const float overlap = span.clipped(line).width();
  if (overlap < kMinCoveredShare * span.width()) return;
  // A rule under the widest number of a column is no underline.
  const float minCovered = mark == kUnderlined ? line.width() : kMinCoveredShare * line.width();
  if (overlap + kMaxOverhang * size < minCovered) return;
  for (const uint32_t index : glyphs) editor[index].marks |= mark;
  // Raised and lowered text goes with the words around it.
  const float baseline = stroke.phrase.baseline;
  for (const uint32_t index : editor.find({line.left, baseline - 0.3f * size, line.right, baseline + 0.5f * size})) {
    if (isSmall(index)) editor[index].marks |= mark;
  }
}

// The tick of an axis touches the axis, and the dash of a dashed line has others in a row with it.
bool standsAlone(const Part& line, float size, const UprightPage& page) {
  const Box row{line.box.left - kMaxOverhang * size, line.box.bottom - 0.5f, line.box.right + 0.5f,
                line.box.top + 0.5f};
  return std::ranges::none_of(page.parts, [&](const Part& other) {
    if (!other.box.touches(other.kind == Part::Kind::Level ? row : line.box.grown(0.5f))) return false;
    const bool isItself = other.item == line.item && line.box.grown(0.1f).contains(other.box);
    return !isItself && !other.box.contains(line.box.grown(1));
  });
}

void writeMinus(const Stroke& stroke, const UprightPage& page, const Scene& scene, GlyphEditor& editor) {
  const Box line = lineOf(stroke);
  const float size = stroke.phrase.size;
  if (line.width() < kMinMinusLength * size || line.width() > kMaxMinusLength * size) return;
  const auto neighbours = editor.neighboursOf(line, size);
  if (!neighbours.right || editor.boxOf(*neighbours.right).left - line.right > kMaxMinusGap * size) return;
  const auto first =
      isAnyOf(editor[*neighbours.right].code, u"$£€¥.") ? editor.nextInk(*neighbours.right, 1) : neighbours.right;
  if (!first || !isDigit(editor[*first].code) || editor.baselineOf(*first) != editor.baselineOf(*neighbours.right))
    return;
  // A legend's sample has the colour of its curve.
  const Drawn& item = scene.items[stroke.line.item];
  const Colour& text = scene.items[stroke.phrase.item].fill;
  if (item.isPath() && !inkOf(item).blendsInto(text) && !(inkOf(item).isDark() && text.isDark())) return;
  if (standsAlone(stroke.line, size, page)) editor.write(u"-", line, neighbours, true);
}

}  // namespace

std::vector<Stroke> findMidlineStrokes(const UprightPage& page, const Scene& scene) {
  return findStrokes(page, scene, kMidline, true);
}

void markStrokes(std::span<const Stroke> strokes, const UprightPage& page, const Scene& scene, GlyphEditor& editor) {
  size_t dashes = 0;
  Box lastDash;
  for (const Stroke& stroke : strokes) {
    if (!isSeen(stroke, page, scene)) continue;
    if (!editor.find(lineOf(stroke)).empty()) {
      flag(stroke, kStruck, editor);
    } else if (dashes++ < kMaxMinusSigns && !lastDash.touches(stroke.line.box)) {
      lastDash = stroke.line.box;  // One that is filled and stroked comes as several parts.
      writeMinus(stroke, page, scene, editor);
    }
  }
}

void markStrikeouts(std::span<const Comment> comments, const UprightPage& page, GlyphEditor& editor) {
  for (const Comment& comment : comments) {
    if (!comment.strikesOut || comment.hidden) continue;
    for (const Box& marked : comment.marked) {
      // Its box is about as high as the font, and the line goes through the middle.
      const Box box = page.upright(marked);
      const Box line{box.left, box.center().y, box.right, box.center().y};
      std::optional<Phrase> struck;
      page.forEachPhraseAt(
          line, [&](const Phrase& phrase) { struck = !struck || phrase.size > struck->size ? phrase : struck; });
      if (struck) flag({{Part::Kind::Level, line, 0}, *struck}, kStruck, editor);
    }
  }
}

std::vector<Stroke> findUnderlines(const UprightPage& page, const Scene& scene) {
  return findStrokes(page, scene, kUnderline, false);
}

void markUnderlines(std::span<const Stroke> underlines, GlyphEditor& editor) {
  for (const Stroke& stroke : underlines) flag(stroke, kUnderlined, editor);
}

}  // namespace pincer::marks

#include "ocr/page_text.h"

#include <cmath>

#include "ocr/glyph_writer.h"
#include "ocr/reading_order.h"

namespace pincer::ocr {
namespace {

// Larger type may be a watermark, with a scan's words showing between its strokes.
constexpr float kMaxCoveringTypeInches = 0.42f;

// Only for turns, mirrors and scales.
Matrix inverse(const Matrix& m) {
  const float determinant = m.a * m.d - m.b * m.c;
  return Matrix{1, 0, 0, 1, -m.e, -m.f}.then(
      {m.d / determinant, -m.b / determinant, -m.c / determinant, m.a / determinant});
}

// Anticlockwise where y grows upward.
Matrix turnAbout(Point middle, float radians) {
  const float cosine = std::cos(radians), sine = std::sin(radians);
  return Matrix{1, 0, 0, 1, -middle.x, -middle.y}.then({cosine, sine, -sine, cosine, middle.x, middle.y});
}

// How the picture lies on the page.
struct PicturePlace {
  PicturePlace(const PageData& page, const Grey& picture);

  int width;
  int height;
  Matrix toPage;
};

PicturePlace::PicturePlace(const PageData& page, const Grey& picture) : width(picture.width), height(picture.height) {
  const Matrix toShown = layout::shownFrame(page.scene.page, page.quarterTurns);
  const Box shown = toShown.apply(page.scene.page);
  toPage = Matrix{shown.width() / width, 0, 0, -shown.height() / height, 0, shown.height()}.then(inverse(toShown));
}

// Knows the ink of the page's visible text, and of its filled form fields.
IsKnown findKnownText(const PageData& page, const PicturePlace& place, int inch) {
  const Matrix toCells = inverse(place.toPage).then({1.f / kCell, 0, 0, 1.f / kCell});
  const float cellsAPoint = std::hypot(toCells.a, toCells.b);
  // For each cell, the size in cells of the type that covers it.
  Grey sizes(place.width / kCell + 1, place.height / kCell + 1);
  const auto cover = [&](const Box& box, float sizePoints) {
    const Box cells = toCells.apply(box).clipped({0, 0, float(sizes.width), float(sizes.height)});
    if (!(cells.area() > 0)) return;
    sizes.fill({int(cells.left), int(cells.bottom), int(cells.right) + 1, int(cells.top) + 1},
               sizePoints * cellsAPoint < 255 ? std::max(1.f, sizePoints * cellsAPoint) : 255);
  };
  for (const Glyph& glyph : page.glyphs.list) {
    const Style& style = page.glyphs.styleOf(glyph);
    if (!glyph.generated && !isSpace(glyph.code) && !style.hidden) cover(glyph.box, style.size);
  }
  for (const FormField& field : page.annotations.fields) cover(field.box, 0);
  return [sizes = std::move(sizes), inch](Point middle, int size) {
    const int x = std::clamp<int>(middle.x / kCell, 0, sizes.width - 1);
    const int type = kCell * sizes.row(std::clamp<int>(middle.y / kCell, 0, sizes.height - 1))[x];
    return type > 0 && (type <= kMaxCoveringTypeInches * inch || 4 * size >= type);
  };
}

void addReading(const Reading& reading, const PicturePlace& place, PageData& page) {
  const Matrix toPage = reading.toPicture.then(turnAbout({place.width / 2.f, place.height / 2.f}, reading.skewRadians))
                            .then(place.toPage);
  std::vector<Box> rules;
  for (const Rect& rule : reading.rules) {
    // A line that the paper's bend made taller is still no bar.
    const Rect core = rule.width() > rule.height() ? Rect{rule.left, rule.middleY(), rule.right, rule.middleY() + 1}
                                                   : Rect{rule.middleX(), rule.top, rule.middleX() + 1, rule.bottom};
    rules.push_back(toPage.apply(Box{float(core.left), float(core.top), float(core.right), float(core.bottom)}));
    page.scene.add({.kind = Drawn::Kind::Rectangle, .box = rules.back(), .filled = true, .fill = {0, 0, 0, 255}});
  }
  const GlyphWriter writer(reading.lines, toPage);
  writer.write(findReadingOrder(reading.lines, writer, {page.scene.page, 0, {}, {std::move(rules), {}, {}}, {}}),
               page.glyphs, page.faces);
  if (!page.invisibleStyles.empty()) page.invisibleStyles.resize(page.glyphs.styles.size());
}

}  // namespace

Reading addWords(Grey picture, int inch, Languages& languages, PageData& page) {
  const PicturePlace place(page, picture);
  Reading reading = readPicture(picture, inch, findKnownText(page, place, inch), languages);
  if (reading.lines.empty()) return reading;
  addReading(reading, place, page);
  if (!reading.mayHaveSidewaysText) return reading;
  std::erase_if(languages.candidates, [&](const Language& other) { return other.name() != reading.language; });
  Reading sideways = readPicture(std::move(picture), inch, findKnownText(page, place, inch), languages);
  sideways.rules.clear();
  if (!sideways.lines.empty() && (sideways.quarterTurns + reading.quarterTurns) % 2 == 1)
    addReading(sideways, place, page);
  return reading;
}

void restoreSkew(float skewRadians, Point middle, AnalysedPage& page) {
  if (skewRadians == 0) return;
  const Matrix skew = turnAbout(middle, skewRadians);
  const auto restore = [&](Box& box) { box = skew.apply(box); };
  if (page.wordBoxes) std::ranges::for_each(*page.wordBoxes, restore, &layout::WordBox::box);
  if (!page.layout) return;
  for (layout::Block& block : *page.layout) {
    restore(block.box);
    std::ranges::for_each(block.boxes, restore);
    for (auto& row : block.rows) std::ranges::for_each(row, restore, &layout::Cell::box);
  }
}

}  // namespace pincer::ocr

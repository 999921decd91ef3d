#include "pdf/drawing.h"

#include <cmath>
#include <utility>

namespace pincer {
namespace {

constexpr float kThickestRule = 3.2f;

bool isFinite(const Box& box) { return std::isfinite(box.width() + box.height()); }
float thickness(const Box& box) { return std::min(box.width(), box.height()); }

void addFilled(const Box& box, const Colour& fill, layout::Drawing& drawing) {
  if (!isFinite(box)) return;
  if (thickness(box) <= kThickestRule) {
    drawing.rules.push_back(box);
  } else if (!fill.blendsInto(Colour{})) {
    drawing.shades.push_back(box);
  }
}

// One path may hold all of a table's lines, or all of its cells.
void addParts(const Drawn& path, layout::Drawing& drawing) {
  const Matrix toPage = path.object.toPage();
  const int count = FPDFPath_CountSegments(path.object.handle);
  Point last;
  Box part;
  for (int index = 0; index < count; index++) {
    const FPDF_PATHSEGMENT segment = FPDFPath_GetPathSegment(path.object.handle, index);
    Point point;
    FPDFPathSegment_GetPoint(segment, &point.x, &point.y);
    point = toPage.apply(point);
    const Box step = Box::between(std::exchange(last, point), point);
    const int type = FPDFPathSegment_GetType(segment);
    if (type == FPDF_SEGMENT_MOVETO) {
      if (index > 0 && !path.stroked) addFilled(part, path.fill, drawing);
      part = Box::between(point, point);
      continue;
    }
    part = part.joined(step);
    if (path.stroked && type == FPDF_SEGMENT_LINETO && isFinite(step) && thickness(step) < 1)
      drawing.rules.push_back(step);
  }
  if (!path.stroked) addFilled(part, path.fill, drawing);
}

// Word processors pad a shaded cell with thin strips of its own colour, which nobody sees as rules.
bool isPadding(const Drawn& strip, const Drawn* shade) {
  return shade && strip.fill.blendsInto(shade->fill) && strip.box.grown(0.5f).touches(shade->box);
}

}  // namespace

layout::Drawing readDrawing(const Scene& scene) {
  layout::Drawing drawing;
  const Drawn* shade = nullptr;
  for (const Drawn& item : scene.items) {
    if (!isFinite(item.box)) continue;
    if (item.kind == Drawn::Kind::Shape) {
      drawing.curves.push_back(item.box);
    } else if (item.kind == Drawn::Kind::Rectangle && !item.stroked) {
      if (thickness(item.box) > kThickestRule) shade = &item;
      if (shade == &item || !isPadding(item, shade)) addFilled(item.box, item.fill, drawing);
    } else if (item.kind == Drawn::Kind::Rectangle || item.kind == Drawn::Kind::Rules) {
      addParts(item, drawing);
    }
  }
  return drawing;
}

}  // namespace pincer

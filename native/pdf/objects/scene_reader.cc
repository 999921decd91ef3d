#include "pdf/objects/scene_reader.h"

#include <cmath>

#include "analysis/marks/outlines.h"
#include "pdf/handles.h"

extern "C" {
FPDF_BOOL FPDFPageObj_GetStrokeWidth(FPDF_PAGEOBJECT, float* width);
FPDF_BOOL FPDFPage_GetMediaBox(FPDF_PAGE, float* left, float* bottom, float* right, float* top);
}

namespace pincer {
namespace {

// The start of a path says enough of its kind.
constexpr uint32_t kSegmentsLookedAt = 24;
constexpr uint32_t kMaxOutlineSegments = 150;
constexpr uint32_t kRectangleSegments = 5;
// A filled path this thin is a rule whatever its corners are.
constexpr float kMaxHairlinePoints = 0.5f;
constexpr float kMinNominalPoints = 1;

void describeText(const PageObject& object, Drawn& text) {
  const int mode = FPDFTextObj_GetTextRenderMode(object.handle);
  text.kind = mode == FPDF_TEXTRENDERMODE_INVISIBLE ? Drawn::Kind::InvisibleText : Drawn::Kind::Text;
  text.filled = mode == FPDF_TEXTRENDERMODE_FILL || mode == FPDF_TEXTRENDERMODE_FILL_STROKE;
  text.stroked = mode == FPDF_TEXTRENDERMODE_FILL_STROKE;
  float fontSize = 0;
  FPDFTextObj_GetFontSize(object.handle, &fontSize);
  const Matrix matrix = object.toPage();
  text.origin = {matrix.e, matrix.f};
  if (matrix.b == 0 && matrix.a * fontSize > 0) {
    text.size = std::abs(fontSize * matrix.d);
    return;
  }
  const float length = std::copysign(std::sqrt(matrix.a * matrix.a + matrix.b * matrix.b), fontSize);
  if (!std::isnormal(length)) return;
  text.direction = {matrix.a / length, matrix.b / length};
  text.size = std::abs(fontSize * (matrix.a * matrix.d - matrix.b * matrix.c) / length);
}

// Reads on until the path has `count` segments in the scene.
void keepSegments(const PageObject& object, uint32_t count, Drawn& path, std::vector<Segment>& segments) {
  const Matrix toPage = object.toPage();
  for (; path.keptSegments < count; path.keptSegments++) {
    const FPDF_PATHSEGMENT segment = FPDFPath_GetPathSegment(object.handle, path.keptSegments);
    Point end;
    FPDFPathSegment_GetPoint(segment, &end.x, &end.y);
    end = toPage.apply(end);
    const int type = FPDFPathSegment_GetType(segment);
    const Segment::Kind kind = type == FPDF_SEGMENT_MOVETO     ? Segment::Kind::Move
                               : type == FPDF_SEGMENT_BEZIERTO ? Segment::Kind::Curve
                                                               : Segment::Kind::Line;
    segments.push_back({kind, path.keptSegments == 0 ? end : segments.back().end, end});
  }
}

// False if it paints nothing.
bool describePath(const PageObject& object, Drawn& path, Scene& scene) {
  int fillMode = 0;
  FPDF_BOOL stroked = 0;
  FPDFPath_GetDrawMode(object.handle, &fillMode, &stroked);
  path.fill = object.fillColour();
  path.filled = fillMode != 0 && path.fill.alpha > 0;
  path.stroked = stroked;
  if (!path.filled && !stroked) return false;
  if (stroked) {
    path.stroke = object.strokeColour();
    FPDFPageObj_GetStrokeWidth(object.handle, &path.lineWidth);
    const Matrix matrix = object.toPage();
    path.lineWidth *= std::sqrt(std::abs(matrix.a * matrix.d - matrix.b * matrix.c));
  }

  path.segmentCount = std::max(0, FPDFPath_CountSegments(object.handle));
  path.firstSegment = scene.segments.size();
  path.kind = path.filled && path.segmentCount <= kRectangleSegments ? Drawn::Kind::Rectangle : Drawn::Kind::Rules;
  const bool isHairline = std::min(path.box.width(), path.box.height()) <= kMaxHairlinePoints;
  if (path.kind == Drawn::Kind::Rectangle && !stroked && isHairline) return true;
  keepSegments(object, std::min(path.segmentCount, kSegmentsLookedAt), path, scene.segments);
  if (isMostlySlanted(scene.segmentsOf(path))) path.kind = Drawn::Kind::Shape;
  const bool mayBeCheckBox = path.segmentCount <= kMaxOutlineSegments && marks::isSmallSquare(path.box);
  if (path.keptSegments < path.segmentCount && (path.kind != Drawn::Kind::Shape || mayBeCheckBox)) {
    keepSegments(object, path.segmentCount, path, scene.segments);
  }
  return true;
}

bool isType3(FPDF_PAGEOBJECT text) { return readBytes(FPDFFont_GetBaseFontName, FPDFTextObj_GetFont(text)).empty(); }

}  // namespace

Scene readScene(FPDF_PAGE page, SceneObjects& objects) {
  Scene scene(visibleBox(page));
  Box sheet;
  if (FPDFPage_GetMediaBox(page, &sheet.left, &sheet.bottom, &sheet.right, &sheet.top) && sheet.area() > 0) {
    scene.shownShare = scene.page.area() / sheet.area();
  }
  scene.items.reserve(FPDFPage_CountObjects(page));
  objects.list.reserve(scene.items.capacity());
  objects.isWhole = forEachObject(page, [&](const PageObject& object) {
    if (object.type == FPDF_PAGEOBJ_TEXT) {
      Drawn& text = scene.items.emplace_back();
      text.box = object.bounds();
      describeText(object, text);
    } else {
      Drawn item{object.type == FPDF_PAGEOBJ_IMAGE ? Drawn::Kind::Image : Drawn::Kind::Shading, object.bounds()};
      if (object.type == FPDF_PAGEOBJ_PATH && !describePath(object, item, scene)) return;
      scene.add(item);
    }
    objects.list.push_back(object);
  });
  return scene;
}

void addDetails(Scene& scene, const SceneObjects& objects) {
  for (size_t index = 0; index < scene.items.size(); index++) {
    Drawn& item = scene.items[index];
    const PageObject& object = objects.list[index];
    item.clip = object.clipBox(item.clip);
    if (!item.isText()) continue;
    item.optional = object.isInOptionalLayer();
    item.fill = object.fillColour();
    if (item.filled && !item.stroked && item.fill.alpha == 0) item.kind = Drawn::Kind::InvisibleText;
    if (item.size < kMinNominalPoints && isType3(object.handle)) item.size = Drawn::kUnknownSize;
  }
}

}  // namespace pincer

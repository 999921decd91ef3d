#include "worker/ocr_task.h"

#include <cmath>

#include "ocr/page_text.h"
#include "pdf/drawing/page_painter.h"
#include "pdf/objects/image_scale.h"
#include "worker/page_reply.h"

namespace pincer {
namespace {

constexpr double kPointsAnInch = 72;
constexpr double kLetterPageSquareInches = 8.5 * 11;
// Measured on scans: 150 dpi loses a point of accuracy, and more than 300 gains none.
constexpr double kMinDpi = 200;
constexpr double kMaxDpi = 300;
constexpr double kDrawnPageDpi = 250;
// A small page is drawn larger than kMaxDpi if its image has the pixels, since its points may mean nothing.
constexpr double kSmallPagePixels = 4e6;
// A4 at 300 dpi has 8.7 million.
constexpr double kMaxPixels = 10e6;
constexpr double kMinSide = 8;
constexpr double kMaxSide = 16'000;

ocr::Grey drawForOcr(Document& document, int index) {
  const auto [width, height] = document.pageSize(index);
  const double area = std::max(1.0, double{width} * height);
  const double own = findImageScale(document, index);
  const double maxScale = std::max(kMaxDpi / kPointsAnInch, std::sqrt(kSmallPagePixels / area));
  const double wanted = own > 0 ? std::clamp(own, kMinDpi / kPointsAnInch, maxScale) : kDrawnPageDpi / kPointsAnInch;
  const double scale = std::min({wanted, std::sqrt(kMaxPixels / area), kMaxSide / std::max(width, height)});
  const auto pixels = [&](double points) { return uint32_t(std::max(kMinSide, std::round(points * scale))); };
  Image room(pixels(width), pixels(height), 4);
  PagePainter painter(document, index, RenderOptions{});
  return ocr::toGrey(painter.paint(Viewport::whole(pixels(width), pixels(height)), room.row(0)));
}

// Sizes on the page are judged as if it were about a Letter sheet: a photographed one often claims to be a poster.
int inchOf(const ocr::Grey& picture) {
  constexpr double kMinInchPixels = 150;
  return std::clamp(std::sqrt(picture.pixels.size() / kLetterPageSquareInches), kMinInchPixels, kMaxDpi);
}

std::u16string widen(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }

void recognize(Source& source, const Task& task, ocr::Languages& languages, JsonWriter& json) {
  ocr::Grey picture = drawForOcr(source.open(Purpose::Drawing), task.page);
  const int inch = inchOf(picture);
  if (task.ocr == OcrGoal::Turn) {
    const int quarterTurns = ocr::findQuarterTurns(std::move(picture), inch, languages);
    return json.object([&] { json.field("quarterTurns", quarterTurns); });
  }
  Document& document = source.open(Purpose::Reading);
  ocr::Reading reading;
  const ReadOptions everything{.inspect = true, .layout = true, .wordBoxes = true, .inspectBelowChars = 0};
  PageContent content = readPage(document, task.page, everything, [&](PageData& page) {
    // Marks belong to the page's own text, and the ticks and bars that they write need not be read.
    if (task.ocr == OcrGoal::Replace) {
      page.glyphs.list.clear();
    } else {
      page.marks->apply(page.scene, page.glyphs, page.annotations, everything.layout);
    }
    page.marks.reset();
    reading = ocr::addWords(std::move(picture), inch, languages, page);
  });
  ocr::restoreSkew(reading.skewRadians, {content.size.widthPoints / 2, content.size.heightPoints / 2}, content);
  json.object([&] {
    json.field("quarterTurns", reading.quarterTurns);
    json.field("unreadLines", reading.unreadLines);
    if (reading.lines.empty()) return;
    json.key("read").object([&] {
      json.field("language", widen(reading.language));
      json.field("confidence", std::round(reading.confidence * 1000.0) / 1000);
      writePage(document, task.page, content, json.key("page"));
    });
  });
}

}  // namespace

TaskResult recognizePage(Source& source, const Task& task, const SharedModels& models, JsonWriter& json) {
  if (!models.memory) throw Failure(Status::Memory, "the OCR models did not reach the worker");
  const Mapping bundle = mapSharedMemory(models.memory, models.size, Access::Read);
  ocr::Languages languages = ocr::listLanguages({bundle.get(), models.size});
  try {
    recognize(source, task, languages, json);
  } catch (const ocr::BadLanguage& bad) {
    json.object([&] {
      json.key("badModel").object([&] {
        json.field("language", widen(bad.name));
        json.field("reason", bad.what());
      });
    });
  }
  return {0, source.openAny().pageCount()};
}

}  // namespace pincer

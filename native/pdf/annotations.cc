#include "pdf/annotations.h"

#include <optional>

#include "analysis/rich_text.h"
#include "pdf/forms/appearances.h"
#include "pdf/forms/fields.h"

namespace pincer {
namespace {

// A small file can repeat one enormous string in every annotation of every page. In UTF-16 units.
constexpr size_t kMaxNameUnits = 1000;
constexpr size_t kMaxTextUnits = 50'000;
constexpr size_t kMaxPageUnits = 500'000;
// What a note costs the host besides its text, so that their number is bounded too.
constexpr size_t kUnitsPerNote = 20;
constexpr size_t kMaxMarkedBoxes = 1000;

const char* commentKind(int subtype) {
  switch (subtype) {
    case FPDF_ANNOT_TEXT:
      return "Note";
    case FPDF_ANNOT_FREETEXT:
      return "Text box";
    case FPDF_ANNOT_HIGHLIGHT:
      return "Highlight";
    case FPDF_ANNOT_UNDERLINE:
    case FPDF_ANNOT_SQUIGGLY:
      return "Underline";
    case FPDF_ANNOT_STRIKEOUT:
      return "Strikeout";
    case FPDF_ANNOT_STAMP:
      return "Stamp";
    case FPDF_ANNOT_CARET:
      return "Insertion";
    case FPDF_ANNOT_FILEATTACHMENT:
      return "Attached file";
    case FPDF_ANNOT_REDACT:
      return "Redaction mark";
    default:
      return "Comment";
  }
}

std::vector<Box> markedBoxes(FPDF_ANNOTATION annotation) {
  std::vector<Box> boxes;
  FS_QUADPOINTSF quad;
  while (boxes.size() < kMaxMarkedBoxes && FPDFAnnot_GetAttachmentPoints(annotation, boxes.size(), &quad)) {
    boxes.push_back(Box::between({quad.x1, quad.y1}, {quad.x4, quad.y4})
                        .joined(Box::between({quad.x2, quad.y2}, {quad.x3, quad.y3})));
  }
  return boxes;
}

// Programs that stamp a tick or a signature call it "Stamp", or "#" and a random code.
std::u16string stampName(const Annotation& stamp) {
  const std::u16string name = stamp.entry(stamp.has("Subj") ? "Subj" : "Name");
  return name == u"Stamp" || name.starts_with('#') ? u"" : name;
}

// `shown` is the text of its appearance, if that was read.
std::optional<Comment> readComment(const Annotation& annotation, const std::optional<std::u16string>& shown) {
  const int subtype = annotation.subtype();
  Comment comment{commentKind(subtype), annotation.box(), annotation.isHidden(), annotation.entry("Contents")};
  if (isBlank(comment.text)) comment.text = richTextToPlain(annotation.entry("RC"));
  if (isBlank(comment.text) && shown) comment.text = *shown;
  if (isBlank(comment.text) && subtype == FPDF_ANNOT_STAMP) comment.text = stampName(annotation);
  if (subtype == FPDF_ANNOT_FILEATTACHMENT) {
    const FPDF_ATTACHMENT file = FPDFAnnot_GetFileAttachment(annotation.handle());
    comment.text = readString(FPDFAttachment_GetName, file) + u" (not read) " + comment.text;
  }
  comment.strikesOut = subtype == FPDF_ANNOT_STRIKEOUT;
  // Striking words out changes what the page says, even with no comment.
  if (isBlank(comment.text) && !comment.strikesOut) return {};
  comment.author = annotation.entry("T");
  comment.marked = markedBoxes(annotation.handle());
  if (comment.strikesOut && comment.marked.empty()) comment.marked = {comment.box};
  if (subtype == FPDF_ANNOT_FREETEXT && !comment.hidden) {
    comment.typed = shown ? *shown : annotation.has("AP") ? u"" : comment.text;
  }
  return comment;
}

bool isDrawing(int subtype) {
  const bool isShape = subtype > FPDF_ANNOT_FREETEXT && subtype < FPDF_ANNOT_HIGHLIGHT;
  return isShape || subtype == FPDF_ANNOT_STAMP || subtype == FPDF_ANNOT_INK || subtype == FPDF_ANNOT_WATERMARK;
}

// Gathers a page's annotations, within the limits above.
class Collector {
 public:
  bool isFull() const { return units_ > kMaxPageUnits; }

  void add(FormField field) {
    units_ += kUnitsPerNote;
    take(field.name, kMaxNameUnits);
    take(field.tooltip, kMaxNameUnits);
    for (std::u16string& value : field.values) take(value, isFull() ? 1 : kMaxTextUnits);
    result.fields.push_back(std::move(field));
  }

  void add(Comment comment) {
    units_ += kUnitsPerNote + comment.marked.size();
    take(comment.author, kMaxNameUnits);
    take(comment.text, kMaxTextUnits);
    take(comment.typed, kMaxTextUnits);
    result.comments.push_back(std::move(comment));
  }

  Annotations result;

 private:
  void take(std::u16string& text, size_t maxUnits) {
    if (text.size() > maxUnits) text = text.substr(0, maxUnits - 1) + u'\u2026';
    units_ += text.size();
  }

  size_t units_ = 0;
};

bool needsAppearance(Document& document, const Annotation& annotation) {
  const int subtype = annotation.subtype();
  if (annotation.isHidden() || !annotation.has("AP")) return false;
  if (subtype == FPDF_ANNOT_WIDGET) return Widget(document, annotation).mayShowOtherText();
  return (subtype == FPDF_ANNOT_FREETEXT || subtype == FPDF_ANNOT_STAMP) && annotation.drawsText();
}

}  // namespace

Annotations readAnnotations(Document& document, FPDF_PAGE page, int pageIndex) {
  const Appearances appearances(document, page, pageIndex,
                                [&](const Annotation& annotation) { return needsAppearance(document, annotation); });
  Collector collector;
  for (int index = 0, count = FPDFPage_GetAnnotCount(page); index < count; index++) {
    const Annotation annotation(page, index);
    const int subtype = annotation.subtype();
    // A pop-up repeats its parent's text, and a link's is a description for screen readers.
    if (!annotation.handle() || subtype == FPDF_ANNOT_LINK || subtype == FPDF_ANNOT_POPUP) continue;
    if (collector.isFull()) {
      collector.add(Comment{"Not read", {}, false, u"the rest of this page's form fields and comments"});
      break;
    }
    bool isDrawn = isDrawing(subtype) || appearances.isUnread(index);
    if (subtype == FPDF_ANNOT_WIDGET) {
      const Widget widget(document, annotation);
      if (auto field = widget.read(appearances.textOf(index))) collector.add(std::move(*field));
      isDrawn |= widget.showsPicture();
    } else if (auto comment = readComment(annotation, appearances.textOf(index))) {
      collector.add(std::move(*comment));
    } else {
      isDrawn |= subtype == FPDF_ANNOT_FREETEXT;
    }
    if (isDrawn && !annotation.isHidden()) collector.result.drawings.push_back(annotation.box());
  }
  return std::move(collector.result);
}

}  // namespace pincer

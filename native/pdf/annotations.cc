#include "pdf/annotations.h"

#include <optional>

#include "analysis/rich_text.h"
#include "pdf/page_objects.h"

namespace pincer {
namespace {

std::u16string entry(FPDF_ANNOTATION annotation, const char* key) {
  return readString(FPDFAnnot_GetStringValue, annotation, key);
}

bool isHidden(FPDF_ANNOTATION annotation) {
  return FPDFAnnot_GetFlags(annotation) & (FPDF_ANNOT_FLAG_HIDDEN | FPDF_ANNOT_FLAG_NOVIEW);
}

Box boxOf(FPDF_ANNOTATION annotation) {
  FS_RECTF rect{};
  FPDFAnnot_GetRect(annotation, &rect);
  return toBox(rect);
}

// Options are stored by their export value, and people see their labels.
std::vector<std::u16string> chosenOptions(FPDF_FORMHANDLE form, FPDF_ANNOTATION widget, const std::u16string& value) {
  std::vector<std::u16string> labels;
  for (int index = 0, count = FPDFAnnot_GetOptionCount(form, widget); index < count; index++) {
    if (!FPDFAnnot_IsOptionSelected(form, widget, index)) continue;
    if (auto label = readString(FPDFAnnot_GetOptionLabel, form, widget, index); !isBlank(label))
      labels.push_back(label);
  }
  if (isBlank(value) || labels.size() > 1 || (!labels.empty() && labels[0] == value)) return labels;
  return {labels.empty() ? value : labels[0] + u" (" + value + u")"};
}

// The widget's own state decides. The field's value counts for a widget that has none.
std::vector<std::u16string> tickedState(FPDF_FORMHANDLE form, FPDF_ANNOTATION widget) {
  const std::u16string exported = readString(FPDFAnnot_GetFormFieldExportValue, form, widget);
  if (FPDFAnnot_IsChecked(form, widget) && FPDFAnnot_HasKey(widget, "AS")) return {exported};
  const std::u16string state = entry(widget, FPDFAnnot_HasKey(widget, "AS") ? "AS" : "V");
  if (state.empty() || state == u"Off") return {};
  return {state};
}

std::optional<FormField> readField(FPDF_FORMHANDLE form, FPDF_ANNOTATION widget) {
  const int type = FPDFAnnot_GetFormFieldType(form, widget);
  const bool isButton = type == FPDF_FORMFIELD_CHECKBOX || type == FPDF_FORMFIELD_RADIOBUTTON;
  // A widget that the form's list of fields leaves out still shows on the page.
  const bool isListed = type >= 0;
  const std::u16string value = isListed ? readString(FPDFAnnot_GetFormFieldValue, form, widget) : entry(widget, "V");
  FormField field{"text", boxOf(widget), isHidden(widget)};
  if (isButton) {
    field.kind = "button";
    field.values = tickedState(form, widget);
  } else if (type == FPDF_FORMFIELD_COMBOBOX || type == FPDF_FORMFIELD_LISTBOX) {
    field.values = chosenOptions(form, widget, value);
  } else if (type == FPDF_FORMFIELD_SIGNATURE) {
    field.kind = "signature";
    if (FPDFAnnot_HasKey(widget, "V")) field.values.emplace_back();
  } else if (type != FPDF_FORMFIELD_PUSHBUTTON && !isBlank(value) && (isListed || value != u"Off")) {
    field.values = {value};
    field.hidden |= isListed && (FPDFAnnot_GetFormFieldFlags(form, widget) & FPDF_FORMFLAG_TEXT_PASSWORD);
  }
  if (field.values.empty()) return {};

  field.name = isListed ? readString(FPDFAnnot_GetFormFieldName, form, widget) : entry(widget, "T");
  field.tooltip = isListed ? readString(FPDFAnnot_GetFormFieldAlternateName, form, widget) : entry(widget, "TU");
  return field;
}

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
  for (FS_QUADPOINTSF quad; FPDFAnnot_GetAttachmentPoints(annotation, boxes.size(), &quad);) {
    boxes.push_back(Box::between({quad.x1, quad.y1}, {quad.x4, quad.y4})
                        .joined(Box::between({quad.x2, quad.y2}, {quad.x3, quad.y3})));
  }
  return boxes;
}

std::optional<Comment> readComment(FPDF_ANNOTATION annotation, int subtype) {
  std::u16string text = entry(annotation, "Contents");
  if (isBlank(text)) text = richTextToPlain(entry(annotation, "RC"));
  if (isBlank(text) && subtype == FPDF_ANNOT_STAMP)
    text = entry(annotation, FPDFAnnot_HasKey(annotation, "Subj") ? "Subj" : "Name");
  if (subtype == FPDF_ANNOT_FILEATTACHMENT) {
    text = readString(FPDFAttachment_GetName, FPDFAnnot_GetFileAttachment(annotation)) + u" (not read) " + text;
  }
  // Striking words out changes what the page says, even with no comment.
  if (isBlank(text) && subtype != FPDF_ANNOT_STRIKEOUT) return {};
  return Comment{commentKind(subtype), isHidden(annotation), text, entry(annotation, "T"), markedBoxes(annotation)};
}

bool isDrawing(int subtype) {
  const bool isShape = subtype > FPDF_ANNOT_FREETEXT && subtype < FPDF_ANNOT_HIGHLIGHT;
  return isShape || subtype == FPDF_ANNOT_STAMP || subtype == FPDF_ANNOT_INK || subtype == FPDF_ANNOT_WATERMARK;
}

}  // namespace

Annotations readAnnotations(Document& document, FPDF_PAGE page) {
  Annotations result;
  for (int index = 0, count = FPDFPage_GetAnnotCount(page); index < count; index++) {
    const OwnedAnnotation annotation(FPDFPage_GetAnnot(page, index));
    if (!annotation) continue;
    const int subtype = FPDFAnnot_GetSubtype(annotation.get());
    // A pop-up repeats its parent's text, and a link's is a description for screen readers.
    if (subtype == FPDF_ANNOT_LINK || subtype == FPDF_ANNOT_POPUP) continue;
    if (subtype == FPDF_ANNOT_WIDGET) {
      if (auto field = readField(document.form(), annotation.get())) result.fields.push_back(std::move(*field));
      continue;
    }
    auto comment = readComment(annotation.get(), subtype);
    const bool isWordless = subtype == FPDF_ANNOT_FREETEXT && !comment;
    if ((isDrawing(subtype) || isWordless) && !isHidden(annotation.get()))
      result.drawings.push_back(boxOf(annotation.get()));
    if (comment) result.comments.push_back(std::move(*comment));
  }
  return result;
}

}  // namespace pincer

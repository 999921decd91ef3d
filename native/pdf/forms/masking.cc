#include "pdf/forms/masking.h"

#include <utf8proc.h>

#include "analysis/passwords.h"
#include "pdf/forms/fields.h"
#include "pdf/forms/pdfium_forms.h"

namespace pincer {
namespace {

void forEachPasswordField(Document& document, FPDF_PAGE page, auto visit) {
  for (int index = 0, count = FPDFPage_GetAnnotCount(page); index < count; index++) {
    const Annotation annotation(page, index);
    if (annotation.subtype() != FPDF_ANNOT_WIDGET) continue;
    if (const Widget widget(document, annotation); widget.isPassword()) visit(annotation, widget);
  }
}

std::string toUtf8(std::u16string_view name) {
  std::string bytes;
  for (const char16_t code : name) {
    utf8proc_uint8_t encoded[4];
    bytes.append(encoded, encoded + utf8proc_encode_char(code, encoded));
  }
  return bytes;
}

std::string readTemplate(FPDF_DOCUMENT document) {
  for (int index = 0, count = FPDF_GetXFAPacketCount(document); index < count; index++) {
    // A form in one stream has one nameless packet.
    if (count > 1 && readBytes(FPDF_GetXFAPacketName, document, index) != "template") continue;
    unsigned long size = 0;
    FPDF_GetXFAPacketContent(document, index, nullptr, 0, &size);
    std::string xml(size, 0);
    FPDF_GetXFAPacketContent(document, index, xml.data(), size, &size);
    return xml;
  }
  return {};
}

}  // namespace

void blankPasswordFields(Document& document, FPDF_PAGE page) {
  forEachPasswordField(document, page, [](const Annotation& annotation, const Widget&) {
    // With no appearance at all, PDFium makes one of asterisks.
    FPDFAnnot_SetAP(annotation.handle(), FPDF_ANNOT_APPEARANCEMODE_NORMAL, nullptr);
  });
}

std::string readMaskedXfaData(Document& document, FPDF_PAGE firstPage) {
  std::string data = document.xfaData();
  if (data.empty()) return data;
  ElementNames names = findPasswordElements(readTemplate(document.handle()));
  // The template names the password fields of every page. The first page's own word is taken too, since the data is
  // listed beside its fields.
  forEachPasswordField(document, firstPage, [&](const Annotation&, const Widget& widget) {
    names.insert(elementOf(toUtf8(widget.name())));
  });
  return names.empty() ? data : maskElements(data, names);
}

}  // namespace pincer

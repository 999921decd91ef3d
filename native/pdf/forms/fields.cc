#include "pdf/forms/fields.h"

#include "analysis/passwords.h"
#include "pdf/forms/pdfium_forms.h"
#include "text/characters.h"

namespace pincer {
namespace {

enum FieldFlag { kPushButton = 1 << 16, kCombo = 1 << 17 };

// Without the zeros at either end, which formatting adds.
std::u16string significantDigits(std::u16string text) {
  std::erase_if(text, [](char16_t code) { return !isDigit(code); });
  text.erase(text.find_last_not_of('0') + 1);
  return text.erase(0, text.find_first_not_of('0'));
}

bool hasDigit(std::u16string_view text) { return std::ranges::any_of(text, isDigit); }

}  // namespace

Widget::Widget(Document& document, const Annotation& annotation) : document_(document), annotation_(annotation) {
  // A widget that the form's list of fields leaves out still shows on the page.
  type_ = annotation.has("Parent") ? FPDFAnnot_GetFormFieldType(document.form(), annotation.handle()) : -1;
  isListed_ = type_ >= 0;
  if (!isListed_) type_ = ownType();
}

int Widget::ownType() const {
  const std::u16string type = annotation_.entry("FT");
  if (type == u"Btn") return flags() & kPushButton ? FPDF_FORMFIELD_PUSHBUTTON : FPDF_FORMFIELD_CHECKBOX;
  if (type == u"Ch") return flags() & kCombo ? FPDF_FORMFIELD_COMBOBOX : FPDF_FORMFIELD_LISTBOX;
  if (type == u"Sig") return FPDF_FORMFIELD_SIGNATURE;
  if (type == u"Tx") return FPDF_FORMFIELD_TEXTFIELD;
  return annotation_.has("AS") ? FPDF_FORMFIELD_CHECKBOX : 0;
}

int Widget::flags() const {
  if (inherits("Ff")) return std::max(0, FPDFAnnot_GetFormFieldFlags(document_.form(), annotation_.handle()));
  float flags = 0;
  FPDFAnnot_GetNumberValue(annotation_.handle(), "Ff", &flags);
  return flags > 0 && flags < 1 << 30 ? static_cast<int>(flags) : 0;
}

std::u16string Widget::name() const {
  return isListed_ ? readString(FPDFAnnot_GetFormFieldName, document_.form(), annotation_.handle())
                   : annotation_.entry("T");
}

std::u16string Widget::value() const {
  const bool isOwn = !isListed_ || (annotation_.has("T") && annotation_.has("V"));
  return isOwn ? annotation_.entry("V")
               : readString(FPDFAnnot_GetFormFieldValue, document_.form(), annotation_.handle());
}

bool Widget::isPassword() const {
  return (type_ == FPDF_FORMFIELD_TEXTFIELD || type_ == 0) && (flags() & FPDF_FORMFLAG_TEXT_PASSWORD);
}

bool Widget::mayShowOtherText() const {
  if (type_ == FPDF_FORMFIELD_SIGNATURE) return annotation_.drawsText();
  if (type_ != FPDF_FORMFIELD_TEXTFIELD && type_ != FPDF_FORMFIELD_COMBOBOX && type_ != 0) return false;
  const std::u16string stored = value();
  if (!isBlank(stored) && (type_ == FPDF_FORMFIELD_COMBOBOX || !hasDigit(stored))) return false;
  const std::u16string content = readString(FPDFAnnot_GetAP, annotation_.handle(), FPDF_ANNOT_APPEARANCEMODE_NORMAL);
  if (!isBlank(stored) && content.find(u'(' + stored + u')') != content.npos) return false;
  return annotation_.drawsText() && !isPassword();
}

bool Widget::showsPicture() const { return type_ == FPDF_FORMFIELD_SIGNATURE && annotation_.drawsPicture(); }

// Options are stored by their export value, and people see their labels.
std::vector<std::u16string> Widget::chosenOptions() const {
  const FPDF_ANNOTATION widget = annotation_.handle();
  const std::u16string stored = value();
  const bool mayHaveChoice = !isBlank(stored) || type_ == FPDF_FORMFIELD_LISTBOX || annotation_.has("I");
  const bool hasOptions = mayHaveChoice && (isListed_ || annotation_.has("Opt"));
  const int count = hasOptions ? FPDFAnnot_GetOptionCount(document_.form(), widget) : 0;
  std::vector<std::u16string> labels;
  for (int index = 0; index < count && (labels.empty() || type_ == FPDF_FORMFIELD_LISTBOX); index++) {
    if (!FPDFAnnot_IsOptionSelected(document_.form(), widget, index)) continue;
    std::u16string label = readString(FPDFAnnot_GetOptionLabel, document_.form(), widget, index);
    if (!isBlank(label)) labels.push_back(std::move(label));
  }
  if (isBlank(stored) || labels.size() > 1 || (!labels.empty() && labels[0] == stored)) return labels;
  return {labels.empty() ? stored : labels[0] + u" (" + stored + u")"};
}

// The widget's own state decides. The field's value counts for a widget that has none.
std::vector<std::u16string> Widget::tickedState() const {
  const bool hasState = annotation_.has("AS");
  const std::u16string state = annotation_.entry(hasState ? "AS" : "V");
  if (state.empty() || state == u"Off") return {};
  const FPDF_ANNOTATION widget = annotation_.handle();
  if (hasState && (isListed_ || annotation_.has("Opt")) && FPDFAnnot_IsChecked(document_.form(), widget)) {
    return {readString(FPDFAnnot_GetFormFieldExportValue, document_.form(), widget)};
  }
  return {state};
}

std::vector<std::u16string> Widget::textValue(const std::optional<std::u16string>& shown) const {
  const std::u16string stored = value();
  if (isBlank(stored) || (type_ == 0 && stored == u"Off")) return {};
  if (isPassword()) return {std::u16string(kMaskedValue)};
  // A narrow field shows only the start of its value.
  const bool contradicts = shown && !significantDigits(stored).starts_with(significantDigits(*shown));
  return {contradicts ? *shown + u" (stored as " + stored + u")" : stored};
}

std::optional<FormField> Widget::read(const std::optional<std::u16string>& shown) const {
  FormField field{"text", annotation_.box(), annotation_.isHidden()};
  const bool showsText = shown && !isBlank(*shown);
  if (type_ == FPDF_FORMFIELD_CHECKBOX || type_ == FPDF_FORMFIELD_RADIOBUTTON) {
    field.kind = "button";
    field.values = tickedState();
  } else if (type_ == FPDF_FORMFIELD_COMBOBOX || type_ == FPDF_FORMFIELD_LISTBOX) {
    field.values = chosenOptions();
  } else if (type_ == FPDF_FORMFIELD_SIGNATURE && annotation_.has("V")) {
    field.kind = "signature";
    field.values = {showsText ? *shown : u""};
  } else if (type_ != FPDF_FORMFIELD_PUSHBUTTON) {
    field.values = textValue(shown);
  }
  if (field.values.empty() && showsText) field.values = {*shown};
  if (field.values.empty()) return {};
  field.name = name();
  const bool hasOwnTooltip = !isListed_ || (annotation_.has("T") && annotation_.has("TU"));
  field.tooltip = hasOwnTooltip
                      ? annotation_.entry("TU")
                      : readString(FPDFAnnot_GetFormFieldAlternateName, document_.form(), annotation_.handle());
  return field;
}

}  // namespace pincer

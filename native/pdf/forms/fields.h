#pragma once

#include <optional>

#include "analysis/annotations.h"
#include "pdf/document.h"
#include "pdf/forms/annotation.h"

namespace pincer {

// A form field's place on a page. PDFium's form finds a field by going through its siblings, which is quadratic over a
// page, so it is asked only for what the widget inherits.
class Widget {
 public:
  Widget(Document& document, const Annotation& annotation);

  // Nothing if it is not filled or ticked. `shown` is the text of its appearance, if that was read.
  std::optional<FormField> read(const std::optional<std::u16string>& shown) const;
  // Whether its appearance may hold words or digits that its value lacks.
  bool mayShowOtherText() const;
  // A signature's handwriting or seal.
  bool showsPicture() const;
  bool isPassword() const;
  std::u16string name() const;
  std::u16string value() const;

 private:
  // Whether PDFium's form has to be asked for this entry.
  bool inherits(const char* key) const { return isListed_ && !annotation_.has(key); }
  int flags() const;
  int ownType() const;
  std::vector<std::u16string> chosenOptions() const;
  std::vector<std::u16string> tickedState() const;
  std::vector<std::u16string> textValue(const std::optional<std::u16string>& shown) const;

  Document& document_;
  const Annotation& annotation_;
  bool isListed_ = false;  // It has a parent, and the form knows it.
  int type_;               // FPDF_FORMFIELD_*, or 0 if it has none.
};

}  // namespace pincer

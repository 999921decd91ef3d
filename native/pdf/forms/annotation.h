#pragma once

#include <string>

#include "pdf/handles.h"
#include "text/geometry.h"

namespace pincer {

// One annotation of an open page. Its handle is null if the page's entry is damaged.
class Annotation {
 public:
  Annotation(FPDF_PAGE page, int index) : handle_(FPDFPage_GetAnnot(page, index)) {}

  FPDF_ANNOTATION handle() const { return handle_.get(); }
  int subtype() const { return FPDFAnnot_GetSubtype(handle()); }
  bool has(const char* key) const { return FPDFAnnot_HasKey(handle(), key); }
  std::u16string entry(const char* key) const { return readString(FPDFAnnot_GetStringValue, handle(), key); }
  bool isHidden() const { return FPDFAnnot_GetFlags(handle()) & (FPDF_ANNOT_FLAG_HIDDEN | FPDF_ANNOT_FLAG_NOVIEW); }
  Box box() const;
  // Whether its appearance holds text, none of which is invisible, white or minute.
  bool drawsText() const;
  // Whether its appearance holds an image or a long path.
  bool drawsPicture() const;

 private:
  OwnedAnnotation handle_;
};

}  // namespace pincer

// Owning pointers for PDFium's handles, and its two-call way of returning strings.
#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "pdf/pdfium.h"

namespace pincer {

template <auto close>
struct Closer {
  void operator()(auto* handle) const { close(handle); }
};

template <typename Handle, auto close>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Closer<close>>;

using OwnedAnnotation = Owned<FPDF_ANNOTATION, FPDFPage_CloseAnnot>;
using OwnedBitmap = Owned<FPDF_BITMAP, FPDFBitmap_Destroy>;
using OwnedDocument = Owned<FPDF_DOCUMENT, FPDF_CloseDocument>;
using OwnedForm = Owned<FPDF_FORMHANDLE, FPDFDOC_ExitFormFillEnvironment>;
using OwnedPage = Owned<FPDF_PAGE, FPDF_ClosePage>;
using OwnedTextPage = Owned<FPDF_TEXTPAGE, FPDFText_ClosePage>;

// Calls `get(arguments..., buffer, size)`, which returns the bytes that the string and its terminator need.
template <typename Char, typename Getter, typename... Arguments>
std::basic_string<Char> readTerminated(Getter get, Arguments... arguments) {
  const size_t bytes = get(arguments..., nullptr, 0);
  if (bytes <= sizeof(Char)) return {};
  std::basic_string<Char> text(bytes / sizeof(Char), 0);
  get(arguments..., text.data(), text.size() * sizeof(Char));
  text.pop_back();
  return text;
}

std::u16string readString(auto get, auto... arguments) { return readTerminated<char16_t>(get, arguments...); }
std::string readBytes(auto get, auto... arguments) { return readTerminated<char>(get, arguments...); }

}  // namespace pincer

#include "pdf/text/actual_text.h"

#include <string>

#include "pdf/text/char_list.h"
#include "pdf/text/pdfium_text.h"

namespace pincer {
namespace {

constexpr char kKey[] = "ActualText";

std::string storedText(FPDF_PAGEOBJECTMARK mark) {
  unsigned long size = 0;
  if (!FPDFPageObjMark_GetParamBlobValue(mark, kKey, nullptr, 0, &size)) return {};
  std::string bytes(size, 0);
  FPDFPageObjMark_GetParamBlobValue(mark, kKey, bytes.data(), size, &size);
  return bytes;
}

// PDFium joins a surrogate pair that it reads from UTF-16, and then drops it. It leaves the two halves alone if each is
// written as a UTF-8 character of its own. Empty if the text is not UTF-16 with a surrogate in it.
std::string withHalvesApart(std::string_view stored) {
  if (!stored.starts_with("\xfe\xff")) return {};
  std::string utf8;
  bool hasSurrogate = false;
  // The byte order mark is converted with the rest, and then announces UTF-8.
  for (size_t at = 0; at + 1 < stored.size(); at += 2) {
    const unsigned unit = uint8_t(stored[at]) << 8 | uint8_t(stored[at + 1]);
    hasSurrogate |= unit >> 11 == 0xd800 >> 11;
    if (unit < 0x80) {
      utf8 += char(unit);
    } else if (unit < 0x800) {
      utf8 += {char(0xc0 | unit >> 6), char(0x80 | (unit & 0x3f))};
    } else {
      utf8 += {char(0xe0 | unit >> 12), char(0x80 | (unit >> 6 & 0x3f)), char(0x80 | (unit & 0x3f))};
    }
  }
  return hasSurrogate ? utf8 : "";
}

}  // namespace

void keepSupplementaryCharacters(FPDF_DOCUMENT document, std::span<const PageObject> objects) {
  FPDF_PAGEOBJECTMARK last = nullptr;
  for (const PageObject& object : objects) {
    const FPDF_PAGEOBJECTMARK mark = object.type == FPDF_PAGEOBJ_TEXT ? actualTextMark(object.handle) : nullptr;
    if (!mark || mark == last) continue;
    last = mark;
    const std::string text = withHalvesApart(storedText(mark));
    if (text.empty()) continue;
    FPDFPageObjMark_SetBlobParam(document, object.handle, mark, kKey, text.data(),
                                 static_cast<unsigned long>(text.size()));
  }
}

}  // namespace pincer

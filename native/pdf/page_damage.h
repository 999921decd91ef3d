#pragma once

#include <optional>

#include "pdf/file/page_check.h"
#include "pdf/file_reader.h"

namespace pincer {

// Tells a damaged page from a whole one, which PDFium does not: it gives what it could decode, or an empty page.
// While a file seems healthy, only the streams that PDFium loads are checked. After any doubt, each page is.
class PageDamage {
 public:
  // Both must outlive this.
  PageDamage(FPDF_DOCUMENT document, FileReader& file, bool isInDoubt);

  // Call it once the page is loaded, and again once its text is. `isEmpty` says that PDFium found nothing on it.
  bool isDamaged(int index, bool isEmpty);

 private:
  bool checkLoadedStreams(bool isEmpty);
  PageCondition examine(int index);
  PageCondition examineCopy(int index) const;

  FPDF_DOCUMENT document_;
  FileReader& file_;
  const bool isEncrypted_;
  bool isInDoubt_;
  std::optional<PageCheck> check_;
  std::unordered_map<int, bool> examined_;
};

}  // namespace pincer

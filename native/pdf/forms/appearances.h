#pragma once

#include <functional>
#include <map>
#include <optional>

#include "pdf/document.h"
#include "pdf/forms/annotation.h"

namespace pincer {

// The words that annotations show, which their entries may lack or contradict. Annotations go by their page's order.
class Appearances {
 public:
  // Reading any costs as much as reading the page twice more.
  Appearances(const Document& document, FPDF_PAGE page, int pageIndex,
              const std::function<bool(const Annotation&)>& isWanted);

  // Nothing if it was not wanted, or is unread.
  std::optional<std::u16string> textOf(int index) const;
  // It was wanted, but only an image can show it.
  bool isUnread(int index) const { return texts_.contains(index) && !texts_.at(index); }

 private:
  std::map<int, std::optional<std::u16string>> texts_;
};

}  // namespace pincer

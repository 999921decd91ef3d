#include "pdf/text/respelling.h"

#include "pdf/library.h"

namespace pincer {

bool Respelling::isReadByShape(int index) const {
  return !isActualText(index) && !isStandInFont(font(index)) &&
         FPDFTextObj_GetTextRenderMode(chars_.object(index)) != FPDF_TEXTRENDERMODE_INVISIBLE;
}

SpelledText Respelling::apply() && {
  SpelledText spelled;
  if (std::ranges::all_of(changes_, [](const auto& change) { return change.second.size() == 1; })) {
    for (const auto& [index, text] : changes_) codes_[index] = text[0];
    spelled.text = std::move(codes_);
    return spelled;
  }
  auto change = changes_.begin();
  for (int index = 0; index < size(); index++) {
    if (change != changes_.end() && change->first == index) {
      spelled.text += change++->second;
    } else {
      spelled.text += codes_[index];
    }
    while (spelled.indexes.size() < spelled.text.size()) spelled.indexes.push_back(index);
  }
  return spelled;
}

}  // namespace pincer

#include "pdf/structure_tree.h"

#include <unordered_set>
#include <vector>

#include "pdf/handles.h"

namespace pincer {

HeadingLevels readHeadingLevels(FPDF_PAGE page) {
  HeadingLevels levels;
  const Owned<FPDF_STRUCTTREE, FPDF_StructTree_Close> tree(FPDF_StructTree_GetForPage(page));
  if (!tree) return levels;
  std::vector<std::pair<FPDF_STRUCTELEMENT, uint8_t>> stack;
  for (int index = 0, count = FPDF_StructTree_CountChildren(tree.get()); index < count; index++) {
    stack.emplace_back(FPDF_StructTree_GetChildAtIndex(tree.get(), index), 0);
  }
  std::unordered_set<FPDF_STRUCTELEMENT> seen;  // A damaged tree may loop.
  while (!stack.empty()) {
    auto [element, level] = stack.back();
    stack.pop_back();
    if (!element || !seen.insert(element).second) continue;
    const std::u16string type = readString(FPDF_StructElement_GetType, element);
    if (type.size() == 2 && type[0] == 'H' && type[1] >= '1' && type[1] <= '6') level = type[1] - '0';
    for (int index = 0, count = FPDF_StructElement_CountChildren(element); index < count; index++) {
      if (const FPDF_STRUCTELEMENT child = FPDF_StructElement_GetChildAtIndex(element, index)) {
        stack.emplace_back(child, level);
      } else if (level > 0) {
        levels[FPDF_StructElement_GetChildMarkedContentID(element, index)] = level;
      }
    }
  }
  return levels;
}

}  // namespace pincer

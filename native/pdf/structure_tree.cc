#include "pdf/structure_tree.h"

#include <unordered_set>
#include <vector>

#include "pdf/handles.h"

namespace pincer {
namespace {

// The tag of what an element of that type holds. `last` has the highest numbers that were given out so far.
Tag tagWithin(Tag tag, std::u16string_view type, layout::CellTag& last) {
  if (type.size() == 2 && type[0] == 'H' && type[1] >= '1' && type[1] <= '6') {
    tag.headingLevel = type[1] - '0';
  } else if (type == u"Table") {
    tag.place = {.table = ++last.table};
  } else if (type == u"TR") {
    tag.place.row = ++last.row;
  } else if (tag.place.table && (type == u"TD" || type == u"TH")) {
    tag.place.cell = ++last.cell;
    tag.place.header = type == u"TH";
  }
  return tag;
}

}  // namespace

Tags readTags(FPDF_PAGE page) {
  Tags tags;
  const Owned<FPDF_STRUCTTREE, FPDF_StructTree_Close> tree(FPDF_StructTree_GetForPage(page));
  if (!tree) return tags;
  // Children are pushed from the last, so that rows are numbered in their order.
  std::vector<std::pair<FPDF_STRUCTELEMENT, Tag>> stack;
  for (int index = FPDF_StructTree_CountChildren(tree.get()); index-- > 0;) {
    stack.emplace_back(FPDF_StructTree_GetChildAtIndex(tree.get(), index), Tag{});
  }
  std::unordered_set<FPDF_STRUCTELEMENT> seen;  // A damaged tree may loop.
  layout::CellTag last;
  while (!stack.empty()) {
    const auto [element, outer] = stack.back();
    stack.pop_back();
    if (!element || !seen.insert(element).second) continue;
    const Tag tag = tagWithin(outer, readString(FPDF_StructElement_GetType, element), last);
    for (int index = FPDF_StructElement_CountChildren(element); index-- > 0;) {
      if (const FPDF_STRUCTELEMENT child = FPDF_StructElement_GetChildAtIndex(element, index)) {
        stack.emplace_back(child, tag);
      } else if (tag.headingLevel || tag.place.cell) {
        tags[FPDF_StructElement_GetChildMarkedContentID(element, index)] = tag;
      }
    }
  }
  return tags;
}

}  // namespace pincer

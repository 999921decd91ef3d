#include "ocr/reading_order.h"

#include <numeric>

#include "layout/layout.h"

namespace pincer::ocr {
namespace {

void sortIntoRows(std::span<size_t> order, std::span<const ReadLine> lines) {
  std::ranges::stable_sort(order, {}, [&](size_t index) { return lines[index].line.baseline; });
  for (auto first = order.begin(), end = first; first != order.end(); first = end) {
    end = std::find_if(first + 1, order.end(),
                       [&](size_t next) { return !shareRow(lines[*first].line, lines[next].line); });
    std::ranges::stable_sort(first, end, {}, [&](size_t index) { return lines[index].line.box.left; });
  }
}

}  // namespace

std::vector<size_t> findReadingOrder(std::span<const ReadLine> lines, const GlyphWriter& writer, layout::Page page) {
  std::vector<size_t> order(lines.size());
  std::iota(order.begin(), order.end(), 0);
  sortIntoRows(order, lines);
  Glyphs glyphs;
  writer.write(order, glyphs, page.faces);

  std::vector<Box> parts;
  const Matrix toPage{1, 0, 0, 1, page.bounds.left, page.bounds.bottom};
  for (const layout::Block& block : layout::layOut(glyphs, page)) {
    for (const Box& box : block.boxes.empty() ? std::vector{block.box} : block.boxes)
      parts.push_back(toPage.apply(box));
  }
  std::vector<size_t> partOfLine;
  for (const ReadLine& read : lines) {
    const Point middle = writer.middleOf(read.line);
    partOfLine.push_back(std::ranges::find_if(parts, [&](const Box& part) { return part.contains(middle); }) -
                         parts.begin());
  }
  const auto partOf = [&](size_t index) { return partOfLine[index]; };
  std::ranges::stable_sort(order, {}, partOf);
  for (auto first = order.begin(), end = first; first != order.end(); first = end) {
    end = std::ranges::upper_bound(first, order.end(), partOf(*first), {}, partOf);
    sortIntoRows({first, end}, lines);
  }
  return order;
}

}  // namespace pincer::ocr

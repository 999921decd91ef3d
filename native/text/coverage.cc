#include "text/coverage.h"

#include <bit>

namespace pincer {
namespace {

int cellAt(float share) {
  return share > 0 ? static_cast<int>(std::min<float>(share * Coverage::kSide, Coverage::kSide - 1)) : 0;
}

uint64_t columns(const Coverage::Cells& cells) {
  return (~uint64_t{0} << cells.left) & (~uint64_t{0} >> (63 - cells.right));
}

}  // namespace

Coverage::Cells Coverage::cellsOf(const Box& box) const {
  return {cellAt((box.left - page_.left) / page_.width()), cellAt((box.bottom - page_.bottom) / page_.height()),
          cellAt((box.right - page_.left) / page_.width()), cellAt((box.top - page_.bottom) / page_.height())};
}

void Coverage::add(const Box& box) {
  if (!box.touches(page_)) return;
  const Cells cells = cellsOf(box);
  for (int row = cells.bottom; row <= cells.top; row++) rows_[row] |= columns(cells);
}

bool Coverage::touches(const Box& box) const {
  const Cells cells = cellsOf(box);
  for (int row = cells.bottom; row <= cells.top; row++) {
    if (rows_[row] & columns(cells)) return true;
  }
  return false;
}

double Coverage::share() const {
  int count = 0;
  for (const uint64_t row : rows_) count += std::popcount(row);
  return count / double{kSide * kSide};
}

}  // namespace pincer

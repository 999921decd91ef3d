#include "image/inflated_rows.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>

namespace pincer {
namespace {

// Inflating costs a copy of its 32 KB window for each call, so rows are made in bands.
constexpr uint32_t kBandBytes = 256 << 10;

}  // namespace

InflatedRows::InflatedRows(std::string_view data, uint32_t rowBytes, uint32_t rowCount)
    : state_(std::make_unique<inflate_state>()),
      bandRows_(kBandBytes / rowBytes + 1),
      rows_(rowBytes, 2 * bandRows_, 1),
      rowCount_(rowCount) {
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
  state_->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(data.data()));
  state_->avail_in = static_cast<uint32_t>(data.size());
}

InflatedRows::~InflatedRows() = default;

const uint8_t* InflatedRows::row(uint32_t y) {
  for (; next_ <= y; next_ += bandRows_) {
    state_->next_out = rows_.row(next_ % (2 * bandRows_));
    state_->avail_out = std::min(bandRows_, rowCount_ - next_) * rows_.view().width;
    failed_ = failed_ || isal_inflate(state_.get()) != ISAL_DECOMP_OK || state_->avail_out != 0;
  }
  return rows_.row(y % (2 * bandRows_));
}

}  // namespace pincer

#pragma once

#include <memory>
#include <string_view>

#include "image/resample.h"

struct inflate_state;

namespace pincer {

// The rows of a zlib stream, inflated as they are asked for, so that an image of any height takes little memory.
class InflatedRows {
 public:
  // `data` must outlive this.
  InflatedRows(std::string_view data, uint32_t width, uint32_t height, uint32_t channels);
  ~InflatedRows();

  RowSource source();
  // Whether some row that was asked for was damaged or missing.
  bool failed() const { return failed_; }

 private:
  const uint8_t* row(uint32_t y);

  std::unique_ptr<inflate_state> state_;
  uint32_t bandRows_;
  Image rows_;
  uint32_t rowCount_;
  uint32_t next_ = 0;
  bool failed_ = false;
};

}  // namespace pincer

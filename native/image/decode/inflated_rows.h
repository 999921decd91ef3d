#pragma once

#include <memory>
#include <string_view>

#include "image/decode/sample_rows.h"
#include "image/pixels.h"

struct inflate_state;

namespace pincer {

// The rows of a zlib stream, inflated as they are asked for, so that an image of any height takes little memory.
class InflatedRows final : public SampleRows {
 public:
  // `data` must outlive this.
  InflatedRows(std::string_view data, uint32_t rowBytes, uint32_t height);
  ~InflatedRows() override;

  const uint8_t* row(uint32_t y) override;
  bool failed() const override { return failed_; }

 private:
  std::unique_ptr<inflate_state> state_;
  uint32_t bandRows_;
  Image rows_;
  uint32_t rowCount_;
  uint32_t next_ = 0;
  bool failed_ = false;
};

}  // namespace pincer

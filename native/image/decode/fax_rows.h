#pragma once

#include <string_view>
#include <vector>

#include "image/decode/sample_rows.h"
#include "image/pixels.h"

namespace pincer {

// The rows of a Group 4 fax (ITU-T T.6), at one bit a pixel. It fails on anything irregular rather than guess.
class FaxRows final : public SampleRows {
 public:
  // `data` must outlive this.
  FaxRows(std::string_view data, uint32_t width, bool isBlackOne);

  const uint8_t* row(uint32_t y) override;
  bool failed() const override { return failed_; }

 private:
  bool readChanges();
  int readRun(bool isBlack);
  void pack(uint8_t* row) const;
  // The next 25 bits or more, from the top down. Zeros follow the end of the data, and are no code.
  uint32_t peek() const;

  std::string_view data_;
  size_t position_ = 0;  // In bits.
  int width_;
  bool isBlackOne_;
  // The columns at which a row changes colour, from white. They rise strictly, and end with the width three times.
  std::vector<int> above_;
  std::vector<int> changes_;
  Image rows_;
  uint32_t next_ = 0;
  bool failed_ = false;
};

}  // namespace pincer

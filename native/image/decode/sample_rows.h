#pragma once

#include <cstddef>
#include <cstdint>

namespace pincer {

// An image's rows, each starting on a byte. They are asked for top to bottom, and at most one step back.
class SampleRows {
 public:
  virtual ~SampleRows() = default;

  virtual const uint8_t* row(uint32_t y) = 0;
  // Whether some row that was asked for was damaged or missing. Such a row may hold anything.
  virtual bool failed() const { return false; }
};

// Rows that are already in memory, which must outlive this.
class HeldRows final : public SampleRows {
 public:
  HeldRows(const uint8_t* data, size_t stride) : data_(data), stride_(stride) {}

  const uint8_t* row(uint32_t y) override { return data_ + y * stride_; }

 private:
  const uint8_t* data_;
  size_t stride_;
};

}  // namespace pincer

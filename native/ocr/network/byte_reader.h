#pragma once

#include <cstring>
#include <string_view>

#include "ocr/network/model.h"

namespace pincer::ocr {

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw BadModel(otherwise);
}

// Little-endian values from a model's bytes. Throws BadModel at their end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const uint8_t> bytes) : rest_(bytes) {}

  bool isAtEnd() const { return rest_.empty(); }

  std::span<const uint8_t> take(uint64_t count) {
    require(count <= rest_.size(), "it is cut short");
    const auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <typename T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  size_t readCount(size_t max) {
    const size_t count = read<uint32_t>();
    require(count <= max, "a size in it is out of range");
    return count;
  }

  // Bytes that follow their own count.
  std::span<const uint8_t> readSized() { return take(read<uint32_t>()); }

 private:
  std::span<const uint8_t> rest_;
};

inline std::string_view asText(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace pincer::ocr

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "platform/descriptor.h"

namespace pincer {

// Nameless, zero-filled and of fixed size, so that no peer can make a mapping of it fault.
class SharedMemory {
 public:
  // Windows charges the machine for memory that is never touched, unless it is Sparse. See commitSharedMemory().
  enum class Use { Whole, Sparse };

  SharedMemory() = default;
  explicit SharedMemory(size_t size, Use use = Use::Whole);

  void write(size_t offset, std::span<const uint8_t> bytes);
  // From now on, its descriptor allows no writing.
  void freeze();

  const Descriptor& descriptor() const { return descriptor_; }
  explicit operator bool() const { return static_cast<bool>(descriptor_); }

 private:
  Descriptor descriptor_;
  Descriptor readOnly_;  // Takes its place on freezing, where the memory itself cannot be sealed.
};

struct Unmapper {
  size_t size;
  void operator()(uint8_t* address) const;
};
using Mapping = std::unique_ptr<uint8_t, Unmapper>;

enum class Access { Read, Write };

Mapping mapSharedMemory(const Descriptor& memory, size_t size, Access access);
// Must come before this process touches the first `size` bytes of Sparse memory. False if the system has too little.
[[nodiscard]] bool commitSharedMemory(const Mapping& mapping, size_t size);
// Gives the memory behind the first `size` bytes of a writable mapping back to the system, and loses their content.
void discardSharedMemory(const Mapping& mapping, size_t size);

}  // namespace pincer

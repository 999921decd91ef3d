// For the systems whose shared memory can be written only through a mapping, and cannot be sealed.
#include <algorithm>

#include "platform/shared_memory.h"

namespace pincer {

void SharedMemory::write(size_t offset, std::span<const uint8_t> bytes) {
  if (bytes.empty()) return;
  std::ranges::copy(bytes, mapSharedMemory(descriptor_, offset + bytes.size(), Access::Write).get() + offset);
}

void SharedMemory::freeze() {
  if (readOnly_) descriptor_ = std::move(readOnly_);
}

}  // namespace pincer

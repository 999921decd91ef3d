#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "protocol/descriptor.h"

namespace pincer {

struct Unmapper {
  size_t size;
  void operator()(uint8_t* address) const;
};
using Mapping = std::unique_ptr<uint8_t, Unmapper>;

enum class Access { Read, Write };

// Nameless, zero-filled and of fixed size, so that no peer can make a mapping of it fault.
Descriptor createSharedMemory(size_t size);
void writeSharedMemory(const Descriptor& memory, size_t offset, std::span<const uint8_t> bytes);
// Forbids further writes, where the system can.
void freezeSharedMemory(const Descriptor& memory);
Mapping mapSharedMemory(const Descriptor& memory, size_t size, Access access);
// Gives the memory behind the first `size` bytes of a writable mapping back to the system, where it can.
void discardSharedMemory(const Mapping& mapping, size_t size);

}  // namespace pincer

#pragma once

#include <cstddef>

#include "platform/descriptor.h"

namespace pincer {

// A worker's side of a ChildProcess. A process makes one, before anything else.
class HostLink {
 public:
  // Also drops whatever else the process inherited.
  HostLink();

  Descriptor takeArena() { return std::move(arena_); }
  // Blocks. False once the pool is gone.
  bool receive(void* message, size_t size, Descriptor& attachment);
  bool send(const void* message, size_t size);

 private:
  Descriptor channel_;
  Descriptor arena_;
#ifdef _WIN32
  Descriptor replies_;
  Descriptor waiterEvent_;
#endif
};

}  // namespace pincer

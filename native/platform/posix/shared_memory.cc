#include "platform/shared_memory.h"

#include <sys/mman.h>

namespace pincer {
namespace {

#ifdef __linux__
// Older kernels refuse even a read-only shared mapping of sealed memory.
constexpr int kReadSharing = MAP_PRIVATE;
constexpr int kDiscard = MADV_REMOVE;
#else
constexpr int kReadSharing = MAP_SHARED;
constexpr int kDiscard = MADV_FREE;
#endif

}  // namespace

void Unmapper::operator()(uint8_t* address) const { munmap(address, size); }

Mapping mapSharedMemory(const Descriptor& memory, size_t size, Access access) {
  void* address = access == Access::Write ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0)
                                          : mmap(nullptr, size, PROT_READ, kReadSharing, memory.get(), 0);
  if (address == MAP_FAILED) failSystemCall("mmap");
  return Mapping(static_cast<uint8_t*>(address), Unmapper{size});
}

bool commitSharedMemory(const Mapping&, size_t) { return true; }

void discardSharedMemory(const Mapping& mapping, size_t size) { madvise(mapping.get(), size, kDiscard); }

}  // namespace pincer

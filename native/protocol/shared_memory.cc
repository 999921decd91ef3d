#include "protocol/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

namespace pincer {

void Unmapper::operator()(uint8_t* address) const { munmap(address, size); }

Mapping mapSharedMemory(const Descriptor& memory, size_t size, Access access) {
  // Older kernels refuse even a read-only shared mapping of frozen memory. macOS has no private mapping of it.
#ifdef __linux__
  const int sharing = access == Access::Write ? MAP_SHARED : MAP_PRIVATE;
#else
  const int sharing = MAP_SHARED;
#endif
  void* address = mmap(nullptr, size, PROT_READ | (access == Access::Write ? PROT_WRITE : 0), sharing, memory.get(), 0);
  if (address == MAP_FAILED) failSystemCall("mmap");
  return Mapping(static_cast<uint8_t*>(address), Unmapper{size});
}

#ifdef __linux__

Descriptor createSharedMemory(size_t size) {
  Descriptor memory(memfd_create("pdf-pincer", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!memory) failSystemCall("memfd_create");
  if (ftruncate(memory.get(), size) != 0) failSystemCall("ftruncate");
  if (fcntl(memory.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0) failSystemCall("fcntl");
  return memory;
}

void writeSharedMemory(const Descriptor& memory, size_t offset, std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(memory.get(), bytes.data(), bytes.size(), offset);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) failSystemCall("pwrite");
    offset += written;
    bytes = bytes.subspan(written);
  }
}

void freezeSharedMemory(const Descriptor& memory) { fcntl(memory.get(), F_ADD_SEALS, F_SEAL_WRITE); }

void discardSharedMemory(const Mapping& mapping, size_t size) { madvise(mapping.get(), size, MADV_REMOVE); }

#else

Descriptor createSharedMemory(size_t size) {
  const std::string name = "/pincer" + std::to_string(arc4random()) + std::to_string(arc4random());
  Descriptor memory(shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600));
  if (!memory) failSystemCall("shm_open");
  shm_unlink(name.c_str());
  if (ftruncate(memory.get(), size) != 0) failSystemCall("ftruncate");
  return memory;
}

void writeSharedMemory(const Descriptor& memory, size_t offset, std::span<const uint8_t> bytes) {
  if (bytes.empty()) return;
  const Mapping mapping = mapSharedMemory(memory, offset + bytes.size(), Access::Write);
  std::memcpy(mapping.get() + offset, bytes.data(), bytes.size());
}

void freezeSharedMemory(const Descriptor&) {}

void discardSharedMemory(const Mapping& mapping, size_t size) { madvise(mapping.get(), size, MADV_FREE); }

#endif

}  // namespace pincer

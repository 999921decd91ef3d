#include "platform/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

namespace pincer {

SharedMemory::SharedMemory(size_t size, Use)
    : descriptor_(memfd_create("pdf-pincer", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  if (!descriptor_) failSystemCall("memfd_create");
  if (ftruncate(descriptor_.get(), size) != 0) failSystemCall("ftruncate");
  if (fcntl(descriptor_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0) failSystemCall("fcntl");
}

void SharedMemory::write(size_t offset, std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_.get(), bytes.data(), bytes.size(), offset);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) failSystemCall("pwrite");
    offset += written;
    bytes = bytes.subspan(written);
  }
}

void SharedMemory::freeze() { fcntl(descriptor_.get(), F_ADD_SEALS, F_SEAL_WRITE); }

}  // namespace pincer

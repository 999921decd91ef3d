#include "platform/shared_memory.h"

#include <algorithm>

#include "platform/windows/win32.h"

namespace pincer {

SharedMemory::SharedMemory(size_t size, Use use)
    : descriptor_(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr,
                                     PAGE_READWRITE | (use == Use::Sparse ? SEC_RESERVE : SEC_COMMIT),
                                     static_cast<DWORD>(size >> 32), static_cast<DWORD>(size), nullptr)) {
  if (!descriptor_) failSystemCall("CreateFileMapping");
  HANDLE readOnly;
  if (!DuplicateHandle(GetCurrentProcess(), descriptor_.get(), GetCurrentProcess(), &readOnly, FILE_MAP_READ, FALSE,
                       0)) {
    failSystemCall("DuplicateHandle");
  }
  readOnly_ = Descriptor(readOnly);
}

void Unmapper::operator()(uint8_t* address) const { UnmapViewOfFile(address); }

Mapping mapSharedMemory(const Descriptor& memory, size_t size, Access access) {
  void* address = MapViewOfFile(memory.get(), access == Access::Write ? FILE_MAP_WRITE : FILE_MAP_READ, 0, 0, size);
  if (!address) failSystemCall("MapViewOfFile");
  return Mapping(static_cast<uint8_t*>(address), Unmapper{size});
}

bool commitSharedMemory(const Mapping& mapping, size_t size) {
  return VirtualAlloc(mapping.get(), size, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

// Shared memory cannot be decommitted, and cannot be reset while another process maps it. It can leave the working set.
void discardSharedMemory(const Mapping& mapping, size_t size) {
  MEMORY_BASIC_INFORMATION committed{};
  if (VirtualQuery(mapping.get(), &committed, sizeof committed)) {
    VirtualUnlock(mapping.get(), std::min<size_t>(size, committed.RegionSize));
  }
}

}  // namespace pincer

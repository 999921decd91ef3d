#include "platform/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

namespace pincer {

// The sandbox's profile knows the name's start. A name may have 31 characters.
SharedMemory::SharedMemory(size_t size, Use) {
  const std::string name = "/pincer" + std::to_string(arc4random()) + std::to_string(arc4random());
  descriptor_ = Descriptor(shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600));
  if (!descriptor_) failSystemCall("shm_open");
  readOnly_ = Descriptor(shm_open(name.c_str(), O_RDONLY));
  shm_unlink(name.c_str());
  if (!readOnly_) failSystemCall("shm_open");
  if (ftruncate(descriptor_.get(), size) != 0) failSystemCall("ftruncate");
}

}  // namespace pincer

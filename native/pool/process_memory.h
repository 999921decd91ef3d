#pragma once

#include <sys/types.h>

#include <cstddef>

namespace pincer {

// Resident memory that is not backed by a file or shared. 0 if the system does not say.
size_t privateMemoryBytes(pid_t pid);

// Asks the kernel, should the machine run out of memory, to end this process before its host.
void offerToOomKiller(pid_t pid);

}  // namespace pincer

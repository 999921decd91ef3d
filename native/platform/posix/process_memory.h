#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>

namespace pincer {

// Resident memory that is not backed by a file or shared. Nothing if the system does not say.
std::optional<size_t> privateMemoryBytes(pid_t pid);

// Asks the kernel, should the machine run out of memory, to end this process before its host.
void offerToOomKiller(pid_t pid);

}  // namespace pincer

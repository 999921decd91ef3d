#include "platform/posix/process_memory.h"

#include <libproc.h>

namespace pincer {

std::optional<size_t> privateMemoryBytes(pid_t pid) {
  rusage_info_v2 usage{};
  if (proc_pid_rusage(pid, RUSAGE_INFO_V2, reinterpret_cast<rusage_info_t*>(&usage)) != 0) return {};
  return usage.ri_phys_footprint;
}

void offerToOomKiller(pid_t) {}

}  // namespace pincer

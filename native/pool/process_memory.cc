#include "pool/process_memory.h"

#include <fcntl.h>

#include <cstdio>
#include <string>

#include "protocol/descriptor.h"

#ifdef __APPLE__
#include <libproc.h>
#endif

namespace pincer {

#ifdef __APPLE__

std::optional<size_t> privateMemoryBytes(pid_t pid) {
  rusage_info_v2 usage{};
  proc_pid_rusage(pid, RUSAGE_INFO_V2, reinterpret_cast<rusage_info_t*>(&usage));
  return usage.ri_phys_footprint;
}

void offerToOomKiller(pid_t) {}

#else

namespace {

Descriptor openProcessFile(pid_t pid, const char* name, int flags) {
  return Descriptor(open(("/proc/" + std::to_string(pid) + "/" + name).c_str(), flags | O_CLOEXEC));
}

}  // namespace

std::optional<size_t> privateMemoryBytes(pid_t pid) {
  char line[128] = {};
  size_t residentPages = 0;
  size_t sharedPages = 0;
  if (read(openProcessFile(pid, "statm", O_RDONLY).get(), line, sizeof line - 1) <= 0) return {};
  if (std::sscanf(line, "%*s %zu %zu", &residentPages, &sharedPages) != 2 || sharedPages > residentPages) return {};
  return (residentPages - sharedPages) * sysconf(_SC_PAGESIZE);
}

void offerToOomKiller(pid_t pid) {
  [[maybe_unused]] const ssize_t written = write(openProcessFile(pid, "oom_score_adj", O_WRONLY).get(), "1000", 4);
}

#endif

}  // namespace pincer

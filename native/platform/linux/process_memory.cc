#include "platform/posix/process_memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <string>

#include "platform/descriptor.h"

namespace pincer {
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

}  // namespace pincer

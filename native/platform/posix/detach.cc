#include "platform/posix/detach.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <vector>

#ifdef __linux__
#include <sys/prctl.h>
#else
#include <chrono>
#include <thread>
#endif

namespace pincer {
namespace {

void closeDescriptorsAbove(int lastKept) {
  std::vector<int> inherited;
  const auto closeListing = [](DIR* listing) { closedir(listing); };
  if (const std::unique_ptr<DIR, decltype(closeListing)> listing{opendir("/dev/fd")}) {
    while (const dirent* entry = readdir(listing.get())) inherited.push_back(std::atoi(entry->d_name));
  } else {
    for (long fd = 0, limit = sysconf(_SC_OPEN_MAX); fd < limit && fd < 65536; fd++) inherited.push_back(fd);
  }
  for (const int fd : inherited) {
    if (fd > lastKept) close(fd);
  }
}

// If the host died before this, the first use of the socket ends the worker.
void endWithHost() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#else
  // The thread inherits this mask, which leaves the CPU timer's signal to the thread that computes.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread([host = getppid()] {
    while (getppid() == host) std::this_thread::sleep_for(std::chrono::milliseconds(250));
    _exit(1);
  }).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
#endif
}

}  // namespace

void detachFromHost(int lastKept) {
  closeDescriptorsAbove(lastKept);
  endWithHost();
  [[maybe_unused]] const int leftWorkingFolder = chdir("/");
  // A core dump would put the document on disk.
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

}  // namespace pincer

#include "worker/limit_watch.h"

#include <signal.h>
#include <sys/time.h>
#include <time.h>

#include <cerrno>

#include "worker/allocator.h"

namespace pincer {
namespace {

// Of CPU time, so an idle worker is never woken.
constexpr timeval kInterval{0, 10'000};
// The pool checks every 10 ms. This many intervals without a check allow for a busy machine.
constexpr int kMaxUncheckedIntervals = 3;
constexpr timespec kPause{0, 5'000'000};

Arena* watchedArena = nullptr;
std::atomic<bool> hasTask = false;

// A signal handler: it may have interrupted anything, the allocator too.
void onInterval(int) {
  static uint64_t lastChecks = 0;
  static int uncheckedIntervals = 0;
  if (!hasTask) return;
  const int savedErrno = errno;
  watchedArena->allocatedBytes = allocatedBytes();
  if (watchedArena->limitChecks == lastChecks && ++uncheckedIntervals >= kMaxUncheckedIntervals) {
    while (watchedArena->limitChecks == lastChecks) nanosleep(&kPause, nullptr);
  }
  if (watchedArena->limitChecks != lastChecks) uncheckedIntervals = 0;
  lastChecks = watchedArena->limitChecks;
  errno = savedErrno;
}

}  // namespace

void startLimitWatch(Arena& arena) {
  watchedArena = &arena;
  struct sigaction action {};
  action.sa_handler = onInterval;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  const itimerval timer{kInterval, kInterval};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

WatchedTask::WatchedTask() { hasTask = true; }

WatchedTask::~WatchedTask() {
  hasTask = false;
  watchedArena->allocatedBytes = allocatedBytes();
}

}  // namespace pincer

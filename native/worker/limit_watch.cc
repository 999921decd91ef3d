#include "worker/limit_watch.h"

#include <thread>

#include "platform/cpu_timer.h"
#include "worker/allocator.h"

namespace pincer {
namespace {

// Of CPU time, so an idle worker is never woken.
constexpr std::chrono::milliseconds kInterval{10};
// The pool checks every 10 ms. This many intervals without a check allow for a busy machine.
constexpr int kMaxUncheckedIntervals = 3;
constexpr std::chrono::milliseconds kPause{5};

Arena* watchedArena = nullptr;
std::atomic<bool> hasTask = false;

// A signal handler: it may have interrupted anything, the allocator too.
void onInterval() {
  static uint64_t lastChecks = 0;
  static int uncheckedIntervals = 0;
  if (!hasTask) return;
  watchedArena->allocatedBytes = allocatedBytes();
  if (watchedArena->limitChecks == lastChecks && ++uncheckedIntervals >= kMaxUncheckedIntervals) {
    while (watchedArena->limitChecks == lastChecks) std::this_thread::sleep_for(kPause);
  }
  if (watchedArena->limitChecks != lastChecks) uncheckedIntervals = 0;
  lastChecks = watchedArena->limitChecks;
}

}  // namespace

void startLimitWatch(Arena& arena) {
  watchedArena = &arena;
  startCpuTimer(kInterval, onInterval);
}

WatchedTask::WatchedTask() { hasTask = true; }

WatchedTask::~WatchedTask() {
  hasTask = false;
  watchedArena->allocatedBytes = allocatedBytes();
}

}  // namespace pincer

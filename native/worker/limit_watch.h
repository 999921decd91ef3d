#pragma once

#include "protocol/messages.h"

namespace pincer {

// The pool enforces a worker's limits from outside, which a stopped host cannot do. So a worker that has computed for a
// while without being checked waits until it is. Call this once, before entering the sandbox.
void startLimitWatch(Arena& arena);

// The pool checks only a worker that has a task, so the watch applies only while one of these exists.
struct WatchedTask {
  WatchedTask();
  WatchedTask(const WatchedTask&) = delete;
  ~WatchedTask();
};

}  // namespace pincer

#pragma once

#include <chrono>

namespace pincer {

// Has `onInterval` interrupt the main thread, as a signal handler does, each time that the process has computed for
// `interval`, which is under a second. Windows has no such timer, and never calls it.
void startCpuTimer(std::chrono::microseconds interval, void (*onInterval)());

}  // namespace pincer

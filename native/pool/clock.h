#pragma once

#include <chrono>

namespace pincer {

// The clock of all limits. It leaves out the time for which the process was suspended (a laptop's sleep, SIGSTOP, a
// frozen container), so that a page is not failed for time in which nothing could run.
struct Clock {
  using duration = std::chrono::steady_clock::duration;
  using time_point = std::chrono::time_point<Clock, duration>;

  static time_point now();

  // A promise to call now() every few milliseconds. While one exists, a long gap between two calls is a suspension.
  struct Ticking {
    Ticking();
    Ticking(const Ticking&) = delete;
    ~Ticking();
  };
};

}  // namespace pincer

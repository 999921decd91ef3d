#include "platform/cpu_timer.h"

#include <signal.h>
#include <sys/time.h>

#include <cerrno>

namespace pincer {

void startCpuTimer(std::chrono::microseconds interval, void (*onInterval)()) {
  static void (*handler)();
  handler = onInterval;
  struct sigaction action {};
  action.sa_handler = [](int) {
    const int savedErrno = errno;
    handler();
    errno = savedErrno;
  };
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  const timeval period{0, static_cast<suseconds_t>(interval.count())};
  const itimerval timer{period, period};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace pincer

// A worker here has only the limits of its job object, which hold even while its host is suspended.
#include "platform/cpu_timer.h"
#include "platform/sandbox.h"

namespace pincer {

bool enterSandbox(const std::vector<std::string>&) { return false; }

void startCpuTimer(std::chrono::microseconds, void (*)()) {}

}  // namespace pincer

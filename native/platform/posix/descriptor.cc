#include "platform/descriptor.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "protocol/messages.h"

namespace pincer {

Descriptor::~Descriptor() {
  if (raw_ != kNone) close(raw_);
}

// A new descriptor is the lowest that is free.
bool isNearDescriptorLimit(const Descriptor& newest) {
  rlimit limit{};
  return getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
         rlim_t(newest.get()) >= limit.rlim_cur - std::min<rlim_t>(limit.rlim_cur / 4, 1024);
}

void failSystemCall(const char* call) {
  const int code = errno;
  throw Failure(code == ENOMEM || code == ENOSPC ? Status::Memory : Status::Crashed,
                std::string(call) + " failed: " + std::generic_category().message(code));
}

}  // namespace pincer

#include "protocol/descriptor.h"

#include <cerrno>
#include <system_error>

#include "protocol/messages.h"

namespace pincer {

void failSystemCall(const char* call) {
  const int code = errno;
  throw Failure(code == ENOMEM || code == ENOSPC ? Status::Memory : Status::Crashed,
                std::string(call) + " failed: " + std::generic_category().message(code));
}

}  // namespace pincer

#include "platform/sandbox.h"

#include <sys/prctl.h>

#include "platform/linux/restrictions.h"

namespace pincer {

bool enterSandbox([[maybe_unused]] const std::vector<std::string>& fontDirs) {
#ifdef PINCER_SANITIZED
  return false;  // The sanitizers need /proc and signals to report.
#else
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const bool filesRestricted = restrictFiles(fontDirs);
  return restrictSystemCalls() && filesRestricted;
#endif
}

}  // namespace pincer

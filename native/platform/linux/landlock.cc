// The kernel's numbers are written out, because the headers that release builds use are older than Landlock.
#include <fcntl.h>
#include <unistd.h>

#include <cstdint>

#include "platform/descriptor.h"
#include "platform/linux/restrictions.h"

namespace pincer {
namespace {

constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr int kRulePathBeneath = 1;
constexpr uint64_t kReadFile = 1 << 2;
constexpr uint64_t kReadDir = 1 << 3;
// Every right of Landlock's first version. The later ones guard system calls that seccomp already refuses.
constexpr uint64_t kAllRights = (1 << 13) - 1;

struct __attribute__((packed)) PathBeneath {
  uint64_t allowedAccess;
  int32_t parentFd;
};

}  // namespace

bool restrictFiles(const std::vector<std::string>& readableDirs) {
  const Descriptor ruleset(syscall(kLandlockCreateRuleset, &kAllRights, sizeof kAllRights, 0));
  if (!ruleset) return false;
  for (const std::string& path : readableDirs) {
    const Descriptor dir(open(path.c_str(), O_PATH | O_DIRECTORY));
    const PathBeneath rule{kReadFile | kReadDir, dir.get()};
    if (dir) syscall(kAddRule, ruleset.get(), kRulePathBeneath, &rule, 0);
  }
  return syscall(kRestrictSelf, ruleset.get(), 0) == 0;
}

}  // namespace pincer

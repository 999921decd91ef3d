#include "platform/sandbox.h"

#include <fcntl.h>
#include <limits.h>

#include <cstdint>
#include <cstdlib>

#include "platform/descriptor.h"

// In libSystem, with no public header. Browsers confine their own workers with it.
extern "C" int sandbox_init_with_parameters(const char* profile, uint64_t flags, const char* const parameters[],
                                            char** error);

namespace pincer {
namespace {

// The system's frameworks load their parts and data late, and PDFium uses CoreGraphics.
constexpr char kProfile[] = R"((version 1)
(deny default)
(allow file-read-metadata)
(allow file-read* (subpath "/System/Library") (subpath "/usr/lib") (subpath "/usr/share") (literal "/dev/urandom"))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os"))
(allow ipc-posix-shm-read-data (ipc-posix-name-prefix "/pincer"))
)";

}  // namespace

bool enterSandbox(const std::vector<std::string>& fontDirs) {
  // Folders go in as parameters, so that nothing in a name is read as a rule. Rules match paths with no links in them.
  std::string profile = kProfile;
  std::vector<std::string> namesAndValues;
  for (const std::string& dir : fontDirs) {
    char path[PATH_MAX];
    if (!realpath(dir.c_str(), path)) continue;
    const std::string name = "FONTS_" + std::to_string(namesAndValues.size());
    profile += "(allow file-read* (subpath (param \"" + name + "\")))\n";
    namesAndValues.insert(namesAndValues.end(), {name, path});
  }
  std::vector<const char*> parameters;
  for (const std::string& text : namesAndValues) parameters.push_back(text.c_str());
  parameters.push_back(nullptr);
  char* error = nullptr;
  if (sandbox_init_with_parameters(profile.c_str(), 0, parameters.data(), &error) != 0) return false;
  // Anyone may read this file, so a sandbox that holds is the only reason to fail.
  return !Descriptor(open("/etc/passwd", O_RDONLY));
}

}  // namespace pincer

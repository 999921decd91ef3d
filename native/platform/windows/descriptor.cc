#include "platform/descriptor.h"

#include <string>

#include "platform/windows/win32.h"
#include "protocol/messages.h"

namespace pincer {

Descriptor::~Descriptor() {
  if (raw_ != kNone) CloseHandle(raw_);
}

// A process may have sixteen million handles.
bool isNearDescriptorLimit(const Descriptor&) { return false; }

void failSystemCall(const char* call) {
  const DWORD code = GetLastError();
  // In English, as other languages would not come as UTF-8. Without it, the number is still there.
  char text[256];
  const DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  const DWORD english = MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US);
  std::string reason(text, FormatMessageA(flags, nullptr, code, english, text, sizeof text, nullptr));
  reason.erase(reason.find_last_not_of(". ") + 1);
  const bool lacksMemory =
      code == ERROR_NOT_ENOUGH_MEMORY || code == ERROR_OUTOFMEMORY || code == ERROR_COMMITMENT_LIMIT;
  throw Failure(
      lacksMemory ? Status::Memory : Status::Crashed,
      std::string(call) + " failed with error " + std::to_string(code) + (reason.empty() ? "" : ": " + reason));
}

}  // namespace pincer

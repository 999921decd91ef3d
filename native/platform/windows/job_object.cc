#include "platform/windows/job_object.h"

#include "platform/windows/win32.h"

namespace pincer {

JobObject::JobObject(size_t maxMemoryBytes)
    : job_(CreateJobObjectW(nullptr, nullptr)), reports_(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 0)) {
  if (!job_ || !reports_) failSystemCall("CreateJobObject");
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // The last keeps a crash from opening a dialog, or a report from putting the document on disk.
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                            JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  limits.BasicLimitInformation.ActiveProcessLimit = 1;
  limits.ProcessMemoryLimit = maxMemoryBytes;
  JOBOBJECT_ASSOCIATE_COMPLETION_PORT port{nullptr, reports_.get()};
  if (!SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) ||
      !SetInformationJobObject(job_.get(), JobObjectAssociateCompletionPortInformation, &port, sizeof port)) {
    failSystemCall("SetInformationJobObject");
  }
}

bool JobObject::hasRefusedMemory() {
  DWORD report;
  ULONG_PTR key;
  OVERLAPPED* processId;
  while (GetQueuedCompletionStatus(reports_.get(), &report, &key, &processId, 0)) {
    hasRefusedMemory_ |= report == JOB_OBJECT_MSG_PROCESS_MEMORY_LIMIT;
  }
  return hasRefusedMemory_;
}

}  // namespace pincer

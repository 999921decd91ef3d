#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "pool/job.h"
#include "pool/worker_process.h"

namespace pincer {

// What the pool knows of one worker.
struct Worker {
  // Starting until its first message, then Idle and Busy in turn. From any of them it may go to Stopping, for good.
  enum class State { Starting, Idle, Busy, Stopping };

  bool holds(uint64_t documentId) const { return std::ranges::count(documentIds, documentId) > 0; }

  std::unique_ptr<WorkerProcess> process;
  State state = State::Starting;
  Clock::time_point since;  // When it entered its state.
  std::shared_ptr<Job> job;
  size_t taskIndex = 0;
  std::vector<uint64_t> documentIds;  // Those that it has open, least recently used first.
  // The document that it worked on last, and since when without a break.
  std::shared_ptr<SharedDocument> turnDocument;
  Clock::time_point turnStart;
  Clock::time_point memoryCheckedAt;
  // The document of the first task that it answered, and the memory that it kept afterwards.
  std::shared_ptr<SharedDocument> firstDocument;
  size_t firstTaskBytes = 0;
  bool failedToStart = false;
};

using Workers = std::vector<std::unique_ptr<Worker>>;

}  // namespace pincer

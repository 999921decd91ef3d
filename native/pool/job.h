#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pool/clock.h"
#include "pool/document_bytes.h"
#include "protocol/reply_reader.h"

namespace pincer {

// A PDF that any worker opens on demand.
struct SharedDocument {
  uint64_t id = 0;
  DocumentBytes bytes;

  // The rest belongs to the pool, under its lock.
  std::optional<int32_t> pageCount;
  size_t unfinishedJobs = 0;
  size_t running = 0;  // Not counting read-ahead.
  // Its slow pages kept another document waiting, so for a while it does not get every worker.
  Clock::time_point leavesWorkerFreeUntil;
  // The call that it is serving, and the time that workers have spent on that call, with tasks that were stopped.
  uint64_t callId = 0;
  Clock::duration workTime{};
  Clock::time_point arrivedAt;
  std::optional<Clock::time_point> idleSince;  // When it last had no job left.
  bool hasHadTurn = false;
  bool closed = false;
};

// The bytes that ocr::listLanguages reads, in sealed shared memory. Workers cannot open the models' files.
struct OcrModels {
  SharedMemory memory;
  size_t size = 0;
};

// Tasks on one document that finish as one. Once submitted it belongs to the pool, until `finished`.
struct Job {
  std::shared_ptr<SharedDocument> document;
  std::vector<Task> tasks;
  std::shared_ptr<const OcrModels> models;  // For its Ocr tasks.
  // Runs only on workers that nothing else needs, until someone waits for it.
  bool readAhead = false;
  std::chrono::milliseconds timeAllowed{};  // From `neededSince`.
  uint64_t callId = 0;

  std::vector<Outcome> outcomes;
  // Set when the job failed as a whole; `outcomes` then means nothing.
  std::optional<Outcome> failure;
  std::deque<size_t> pending;
  size_t running = 0;
  size_t textBytes = 0;
  Clock::time_point neededSince;   // When it was submitted, or stopped being read-ahead.
  Clock::time_point waitingSince;  // When it was last served, or finished.
  bool finished = false;
  // Ended by an abort or its deadline. Its tasks are stopped, where those of other ended jobs may run out.
  bool interrupted = false;
  std::function<void()> onFinished;
  // The array of a thread that is waiting for the pixels of this job's one task, and whether the pool is filling it.
  std::span<uint8_t> rgba;
  bool isBeingDelivered = false;
};

}  // namespace pincer

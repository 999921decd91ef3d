// Decides which worker does what. It starts, stops and sends nothing itself.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "pool/job.h"
#include "pool/worker_process.h"

namespace pincer {

struct Worker {
  enum class State { Starting, Idle, Busy, Broken };

  std::unique_ptr<WorkerProcess> process;
  State state = State::Starting;
  Clock::time_point since;  // When it entered its state.
  std::shared_ptr<Job> job;
  size_t taskIndex = 0;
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
using JobQueue = std::list<std::shared_ptr<Job>>;

struct Assignment {
  Worker* worker;
  std::shared_ptr<Job> job;
};

class Scheduler {
 public:
  Scheduler(const Workers& workers, JobQueue& jobs, size_t maxWorkers)
      : workers_(workers), jobs_(jobs), maxWorkers_(maxWorkers) {}

  // The next job to give an idle worker. A job whose turn is over moves to the back of the queue.
  std::optional<Assignment> next(Clock::time_point now);

  // How many more workers the queue could keep busy.
  size_t wantedWorkers(Clock::time_point now) const;

  // A busy worker to stop, because it keeps a more deserving job waiting.
  Worker* findWorkerToPreempt(Clock::time_point now) const;

 private:
  size_t room(const Job& job, Clock::time_point now) const;
  std::shared_ptr<Job> continueTurn(Worker& worker, Clock::time_point now);
  std::shared_ptr<Job> firstUnserved(const Worker& worker, Clock::time_point now) const;
  std::shared_ptr<Job> leastServed(bool readAhead, Clock::time_point now) const;
  Worker* idleWorkerFor(const Job& job) const;
  bool keepsWaiting(const Worker& worker, const Job& job, Clock::time_point now) const;

  const Workers& workers_;
  JobQueue& jobs_;
  size_t maxWorkers_;
};

}  // namespace pincer

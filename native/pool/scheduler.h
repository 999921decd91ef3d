// Decides which worker does what, and keeps the counts that this takes. It starts, stops and sends nothing itself, and
// reads no clock.
//
// At most `maxWorkers` tasks run at once, with one exception. When all of them are slow, one spare worker serves calls
// that may yet prove small. Only the youngest task is ever stopped for such a call, so slow work keeps its progress.
#pragma once

#include <list>
#include <memory>
#include <optional>

#include "pool/worker.h"

namespace pincer {

using JobQueue = std::list<std::shared_ptr<Job>>;

struct Assignment {
  Worker* worker;
  std::shared_ptr<Job> job;
};

class Scheduler {
 public:
  Scheduler(const Workers& workers, JobQueue& jobs, size_t maxWorkers)
      : workers_(workers), jobs_(jobs), maxWorkers_(maxWorkers) {}

  void enqueue(const std::shared_ptr<Job>& job, Clock::time_point now);
  void dequeue(Job& job, Clock::time_point now);

  // The next job to give an idle worker. A job whose turn is over moves to the back of the queue.
  std::optional<Assignment> next(Clock::time_point now);
  // The worker takes the job's first pending task.
  void begin(const Assignment& assignment, Clock::time_point now);
  // Makes the worker idle. Its job still counts the task as running, until the outcome is recorded.
  std::shared_ptr<Job> end(Worker& worker, Clock::time_point now);
  // Makes the worker idle, and its task pending again.
  void requeue(Worker& worker, Clock::time_point now);

  // How many more workers the queue could keep busy.
  size_t wantedWorkers(Clock::time_point now) const;

  // A busy worker to stop, because it keeps a more deserving job waiting.
  Worker* findWorkerToPreempt(Clock::time_point now) const;
  // Requeues the task of that worker, if its job still needs it.
  void preempt(Worker& worker, Clock::time_point now);

 private:
  size_t count(Worker::State state) const;
  size_t room(const Job& job, Clock::time_point now) const;
  std::shared_ptr<Job> continueTurn(Worker& worker, Clock::time_point now);
  std::shared_ptr<Job> jumpQueue();
  std::shared_ptr<Job> firstUnserved(const Worker& worker, Clock::time_point now) const;
  std::shared_ptr<Job> leastServed(bool readAhead, Clock::time_point now) const;
  Worker* idleWorkerFor(const Job& job) const;

  const SharedDocument* newestDocument() const;
  std::shared_ptr<Job> smallestWaiting(size_t maxSizeClass, bool onlyNewest) const;
  std::shared_ptr<Job> jobForSpare(Clock::time_point now, size_t maxSizeClass) const;
  bool keepsWaiting(const Worker& worker, const Job& job, Clock::time_point now) const;
  bool keepsSmallerWaiting(const Worker& worker, Clock::time_point now) const;

  const Workers& workers_;
  JobQueue& jobs_;
  size_t maxWorkers_;
  bool hadLongTurn_ = false;  // Since a turn was last handed out.
  size_t jumpsInARow_ = 0;
};

}  // namespace pincer

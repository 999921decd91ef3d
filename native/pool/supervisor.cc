// The pool's own thread: it receives replies, enforces limits, and starts and stops workers.
#include <algorithm>

#include "pool/pool.h"

namespace pincer {
namespace {

using namespace std::chrono_literals;

// A worker that allocates at full speed gains some 30 MB between two checks.
constexpr auto kTick = 10ms;
// Ticking on after the last job spares the next one a wake-up call.
constexpr auto kLinger = 200ms;
// Most pages end within this, and the worker of an interrupted job is saved.
constexpr auto kInterruptGrace = 10ms;
// A task that is merely no longer wanted may run on for this long, while nothing else needs its worker.
constexpr auto kUnwantedGrace = 500ms;
constexpr auto kStartTimeout = 10s;
constexpr size_t kStartAttempts = 3;
constexpr auto kStartBackoff = 1s;

// Between tasks, a worker that keeps more than this is replaced. Even a healthy one keeps some tens of megabytes.
size_t recyclingBytes(const Worker& worker, size_t limit) {
  const size_t usual = std::clamp(size_t{128} << 20, limit / 4, limit / 2);
  if (worker.firstDocument->closed) return usual;
  // What one page of a document took, its next page would take again from a new worker.
  return std::max(usual, std::min(2 * worker.firstTaskBytes, (worker.firstTaskBytes + limit) / 2));
}

bool usesMoreThan(Worker& worker, size_t bytes, Clock::time_point now) {
  if (now - worker.memoryCheckedAt < kTick / 2) return false;
  worker.memoryCheckedAt = now;
  return worker.process->privateBytes() > bytes;
}

}  // namespace

void Pool::supervise() {
  std::unique_lock lock(mutex_);
  Clock::time_point lastTick;
  while (!stopping_) {
    const auto now = Clock::now();
    if (now - lastTick >= kTick) {
      lastTick = now;
      expireJobs(now);
    }
    for (const auto& worker : workers_) enforceLimits(*worker, now);
    if (Worker* worker = scheduler_.findWorkerToPreempt(now)) preempt(*worker, now);
    dispatch();
    reap();
    startWorker(lock);
    awaitEvents(lock);
  }
  for (const auto& worker : workers_) worker->process->kill();
}

void Pool::expireJobs(Clock::time_point now) {
  for (auto next = jobs_.begin(); next != jobs_.end();) {
    Job& job = **next++;
    if (job.readAhead || now - job.neededSince <= job.timeAllowed) continue;
    job.interrupted = true;
    finish(job, Outcome{Status::Deadline, {}, {}});
  }
}

// Read-ahead is not queued again, or a slow page would be in the way of each call that follows.
void Pool::preempt(Worker& worker, Clock::time_point now) {
  if (worker.job->readAhead || worker.job->finished) {
    record(*scheduler_.end(worker, now), worker.taskIndex, {Status::Postponed, {}, {}});
  } else {
    restarts_++;
    scheduler_.preempt(worker, now);
  }
  worker.state = Worker::State::Stopping;
}

void Pool::awaitEvents(std::unique_lock<std::mutex>& lock) {
  std::vector<const ChildProcess*> children;
  for (const auto& worker : workers_) children.push_back(&worker->process->child());
  const auto sleep = sleepTime(Clock::now());
  if (sleep > kTick) {
    ticking_.reset();
  } else if (!ticking_) {
    ticking_.emplace();
  }

  // Only this thread adds and removes workers, so the indexes hold while the lock is let go.
  lock.unlock();
  const std::vector<bool> hasNews = waiter_.wait(children, sleep);
  lock.lock();

  for (size_t index = 0; index < workers_.size(); index++) {
    if (hasNews[index]) receive(*workers_[index], lock);
  }
}

std::chrono::milliseconds Pool::sleepTime(Clock::time_point now) const {
  if (!killed_.empty()) return 1ms;
  if (!jobs_.empty()) return kTick;
  std::chrono::milliseconds sleep = 1h;
  for (const auto& worker : workers_) {
    if (worker->state != Worker::State::Idle || now - worker->since < kLinger) return kTick;
    sleep = std::min(sleep, std::chrono::ceil<std::chrono::milliseconds>(worker->since + settings_.idleTimeout - now));
  }
  return std::max(sleep, 1ms);
}

void Pool::receive(Worker& worker, std::unique_lock<std::mutex>& lock) {
  if (worker.state == Worker::State::Stopping) return;
  ReplyHeader reply;
  const Received received = worker.process->receive(reply);
  if (received == Received::Nothing) return;
  if (received == Received::Broken || worker.state == Worker::State::Idle) return stop(worker, std::nullopt);

  if (worker.state == Worker::State::Starting) {
    worker.state = Worker::State::Idle;
    worker.since = Clock::now();
    sandboxed_ = sandboxed_.value_or(true) && reply.sandboxed != 0;
    return;
  }

  const bool wanted = !worker.job->finished;
  const std::span<uint8_t> rgba = worker.job->rgba;
  worker.job->isBeingDelivered = !rgba.empty();
  lock.unlock();
  Outcome outcome = worker.process->takeOutcome(reply, wanted, rgba);
  lock.lock();
  if (std::exchange(worker.job->isBeingDelivered, false)) jobFinished_.notify_all();
  if (!worker.firstDocument) {
    worker.firstDocument = worker.job->document;
    worker.firstTaskBytes = worker.process->privateBytes();
  }
  startFailures_ = 0;
  const auto job = scheduler_.end(worker, Clock::now());
  if (reply.status == Status::Ok && !job->document->pageCount) learnPageCount(*job->document, reply.pageCount);
  if (reply.status == Status::Memory) stop(worker, std::nullopt);
  record(*job, worker.taskIndex, std::move(outcome));
}

void Pool::enforceLimits(Worker& worker, Clock::time_point now) {
  const bool retires = retiring_ && jobs_.empty();
  switch (worker.state) {
    case Worker::State::Starting:
      if (now - worker.since > kStartTimeout) stop(worker, std::nullopt);
      break;
    case Worker::State::Idle:
      if (retires || now - worker.since >= settings_.idleTimeout) {
        worker.state = Worker::State::Stopping;
      } else if (worker.firstDocument && usesMoreThan(worker, recyclingBytes(worker, settings_.maxMemoryBytes), now)) {
        stop(worker, std::nullopt);
      }
      break;
    case Worker::State::Busy:
      if (retires) return preempt(worker, now);
      enforceTaskLimits(worker, now);
      break;
    case Worker::State::Stopping:
      break;
  }
}

void Pool::enforceTaskLimits(Worker& worker, Clock::time_point now) {
  const Job& job = *worker.job;
  const auto elapsed = now - worker.since;
  worker.process->noteLimitCheck();
  if (job.interrupted && (elapsed > 5 * kInterruptGrace || now - job.waitingSince > kInterruptGrace)) {
    stop(worker, Outcome{Status::Cancelled, {}, {}});
  } else if (job.finished && now - job.waitingSince > kUnwantedGrace) {
    preempt(worker, now);
  } else if (elapsed > settings_.taskTimeout) {
    stop(worker, Outcome{Status::Timeout, {}, {}});
  } else if (elapsed > kTick / 2 && usesMoreThan(worker, settings_.maxMemoryBytes, now)) {
    stop(worker, Outcome{Status::Memory, {}, {}});
  }
}

// Without an outcome, a task that the worker had begun is put down to a crash once reap() knows how it ended.
void Pool::stop(Worker& worker, std::optional<Outcome> outcome) {
  const auto now = Clock::now();
  worker.failedToStart = worker.state == Worker::State::Starting;
  if (!worker.failedToStart) restarts_++;
  if (worker.state == Worker::State::Busy && outcome) {
    record(*scheduler_.end(worker, now), worker.taskIndex, std::move(*outcome));
  } else if (worker.state == Worker::State::Busy && !worker.process->startedTask()) {
    // Workers that all end before their first task would otherwise be replaced without end.
    worker.failedToStart = !worker.firstDocument;
    scheduler_.requeue(worker, now);
  } else if (worker.state == Worker::State::Busy) {
    worker.job = scheduler_.end(worker, now);
  }
  worker.state = Worker::State::Stopping;
}

void Pool::reap() {
  for (auto& worker : workers_) {
    if (worker->state != Worker::State::Stopping) continue;
    worker->process->kill();
    killed_.push_back(std::move(worker));
  }
  std::erase(workers_, nullptr);
  std::erase_if(killed_, [this](const auto& worker) {
    const auto ending = worker->process->reap();
    if (ending && worker->job) record(*worker->job, worker->taskIndex, *ending);
    if (ending && worker->failedToStart) noteStartFailure(ending->text);
    return ending.has_value();
  });
}

// One at a time and without the lock, so that neither callers nor replies wait for a large pool to start.
void Pool::startWorker(std::unique_lock<std::mutex>& lock) {
  const auto now = Clock::now();
  const bool awaitsExitStatus = std::ranges::any_of(killed_, [](const auto& worker) { return worker->failedToStart; });
  // Many programs read one short file, and further workers would only slow the first one's start.
  const bool awaitsFirstReply = workers_.size() == 1 && !workers_[0]->firstDocument && now - workers_[0]->since < kTick;
  if (awaitsExitStatus || awaitsFirstReply || (now < nextStart_ && !workers_.empty())) return;
  const bool isExpected = std::exchange(expectingJob_, false) && workers_.empty();
  if (!isExpected && scheduler_.wantedWorkers(now) == 0) return;
  auto worker = std::make_unique<Worker>();
  worker->since = now;
  std::string problem;
  lock.unlock();
  try {
    worker->process = std::make_unique<WorkerProcess>(
        Launch{settings_.workerPath, settings_.fontDirs, settings_.maxMemoryBytes}, waiter_);
  } catch (const std::exception& failure) {
    problem = failure.what();
  }
  lock.lock();
  if (!worker->process) return noteStartFailure(problem);
  workers_.push_back(std::move(worker));
  wake();
}

void Pool::noteStartFailure(const std::string& reason) {
  if (++startFailures_ < kStartAttempts) return;
  nextStart_ = Clock::now() + kStartBackoff;
  const auto hasStarted = [](const auto& worker) { return worker->state != Worker::State::Starting; };
  if (std::ranges::any_of(workers_, hasStarted)) return;
  startFailures_ = 0;
  while (!jobs_.empty()) finish(*jobs_.front(), Outcome{Status::NoWorker, reason, {}});
}

}  // namespace pincer

// The pool's own thread: it hears replies, enforces limits, and starts and buries workers.
#include <poll.h>

#include <algorithm>

#include "pool/pool.h"

namespace pincer {
namespace {

using namespace std::chrono_literals;

// A worker that allocates at full speed gains some 30 MB between two looks.
constexpr auto kTick = 10ms;
// Ticking on after the last job spares the next one a wake-up call.
constexpr auto kLinger = 200ms;
// Most pages end within this, and the worker of an interrupted job is saved.
constexpr auto kInterruptGrace = 10ms;
// A task that is merely no longer wanted may run on for this long, while nothing else needs its worker.
constexpr auto kUnwantedGrace = 500ms;
// How long a document that kept another waiting leaves a worker free.
constexpr auto kCourtesy = 5s;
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
    if (Worker* victim = scheduler_.findWorkerToPreempt(now)) preempt(*victim);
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
void Pool::preempt(Worker& worker) {
  Job& job = *worker.job;
  if (job.readAhead || job.finished) {
    record(*release(worker), worker.taskIndex, {Status::Postponed, {}, {}});
  } else {
    job.document->leavesWorkerFreeUntil = Clock::now() + kCourtesy;
    restarts_++;
    requeue(worker);
  }
  worker.state = Worker::State::Broken;
}

void Pool::awaitEvents(std::unique_lock<std::mutex>& lock) {
  std::vector<pollfd> watched;
  for (const auto& worker : workers_) watched.push_back({worker->process->socket(), POLLIN, 0});
  watched.push_back({wakeUp_.second.get(), POLLIN, 0});
  const auto sleep = sleepTime(Clock::now());
  sleepingLong_ = sleep > kTick;

  // Only this thread adds and removes workers, so the indexes hold while the lock is let go.
  lock.unlock();
  poll(watched.data(), watched.size(), static_cast<int>(sleep.count()));
  char signals[64];
  if (watched.back().revents) receiveReply(wakeUp_.second, signals, sizeof signals);
  lock.lock();

  for (size_t index = 0; index < workers_.size(); index++) {
    if (watched[index].revents) hear(*workers_[index], lock);
  }
}

std::chrono::milliseconds Pool::sleepTime(Clock::time_point now) const {
  if (!corpses_.empty()) return 1ms;
  if (!jobs_.empty()) return kTick;
  std::chrono::milliseconds sleep = 1h;
  for (const auto& worker : workers_) {
    if (worker->state != Worker::State::Idle || now - worker->since < kLinger) return kTick;
    sleep = std::min(sleep, std::chrono::ceil<std::chrono::milliseconds>(worker->since + settings_.idleTimeout - now));
  }
  return std::max(sleep, 1ms);
}

void Pool::hear(Worker& worker, std::unique_lock<std::mutex>& lock) {
  if (worker.state == Worker::State::Broken) return;
  Reply reply;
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
  const auto job = release(worker);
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
        worker.state = Worker::State::Broken;
      } else if (worker.firstDocument && usesMoreThan(worker, recyclingBytes(worker, settings_.maxMemoryBytes), now)) {
        stop(worker, std::nullopt);
      }
      break;
    case Worker::State::Busy:
      if (retires) return preempt(worker);
      enforceTaskLimits(worker, now);
      break;
    case Worker::State::Broken:
      break;
  }
}

void Pool::enforceTaskLimits(Worker& worker, Clock::time_point now) {
  const Job& job = *worker.job;
  const auto elapsed = now - worker.since;
  if (job.interrupted && (elapsed > 5 * kInterruptGrace || now - job.waitingSince > kInterruptGrace)) {
    stop(worker, Outcome{Status::Cancelled, {}, {}});
  } else if (job.finished && now - job.waitingSince > kUnwantedGrace) {
    preempt(worker);
  } else if (elapsed > settings_.taskTimeout) {
    stop(worker, Outcome{Status::Timeout, {}, {}});
  } else if (elapsed > kTick / 2 && usesMoreThan(worker, settings_.maxMemoryBytes, now)) {
    stop(worker, Outcome{Status::Memory, {}, {}});
  }
}

// Without a verdict, a task that the worker had begun is put down to a crash once reap() knows how it ended.
void Pool::stop(Worker& worker, std::optional<Outcome> verdict) {
  worker.failedToStart = worker.state == Worker::State::Starting;
  if (!worker.failedToStart) restarts_++;
  if (worker.state == Worker::State::Busy && verdict) {
    record(*release(worker), worker.taskIndex, std::move(*verdict));
  } else if (worker.state == Worker::State::Busy && !worker.process->startedTask()) {
    // Workers that all end before their first task would otherwise be replaced without end.
    worker.failedToStart = !worker.firstDocument;
    requeue(worker);
  } else if (worker.state == Worker::State::Busy) {
    worker.job = release(worker);
  }
  worker.state = Worker::State::Broken;
}

void Pool::reap() {
  for (auto& worker : workers_) {
    if (worker->state != Worker::State::Broken) continue;
    worker->process->kill();
    corpses_.push_back(std::move(worker));
  }
  std::erase(workers_, nullptr);
  std::erase_if(corpses_, [this](const auto& corpse) {
    const auto ending = corpse->process->reap();
    if (ending && corpse->job) record(*corpse->job, corpse->taskIndex, {Status::Crashed, *ending, {}});
    if (ending && corpse->failedToStart) noteStartFailure(*ending);
    return ending.has_value();
  });
}

// One at a time and without the lock, so that neither callers nor replies wait for a large pool to start.
void Pool::startWorker(std::unique_lock<std::mutex>& lock) {
  const auto now = Clock::now();
  const bool awaitsVerdict = std::ranges::any_of(corpses_, [](const auto& corpse) { return corpse->failedToStart; });
  // Many programs read one short file, and further workers would only slow the first one's start.
  const bool awaitsFirstReply = workers_.size() == 1 && !workers_[0]->firstDocument && now - workers_[0]->since < kTick;
  if (awaitsVerdict || awaitsFirstReply || (now < nextStart_ && !workers_.empty())) return;
  const bool isExpected = std::exchange(expectingJob_, false) && workers_.empty();
  if (!isExpected && scheduler_.wantedWorkers(now) == 0) return;
  auto worker = std::make_unique<Worker>();
  worker->since = now;
  std::string problem;
  lock.unlock();
  try {
    worker->process = std::make_unique<WorkerProcess>(settings_.workerPath, settings_.fontDirs);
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

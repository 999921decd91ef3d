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
// Most pages end within this, and the worker is saved.
constexpr auto kCancelGrace = 10ms;
// Unwanted read-ahead may run on while nothing else needs its worker.
constexpr auto kAbandonedReadAheadGrace = 500ms;
constexpr auto kStartTimeout = 10s;
constexpr size_t kStartAttempts = 3;
constexpr auto kStartBackoff = 1s;
// Between tasks, a worker that keeps more than this share of its limit is replaced.
constexpr size_t kRecycleDivisor = 4;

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
    startWorkers(now);
    awaitEvents(lock);
  }
  for (const auto& worker : workers_) worker->process->kill();
}

void Pool::expireJobs(Clock::time_point now) {
  for (auto next = jobs_.begin(); next != jobs_.end();) {
    Job& job = **next++;
    if (now > job.deadline) finish(job, Outcome{Status::Deadline, {}, {}});
  }
}

void Pool::preempt(Worker& worker) {
  if (!worker.job->readAhead) {
    worker.job->document->leavesWorkerFree = true;
    restarts_++;
  }
  requeue(worker);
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
    startFailures_ = 0;
    return;
  }

  Outcome outcome;
  if (!worker.job->finished) {
    lock.unlock();
    outcome = worker.process->copyOutcome(reply);
    lock.lock();
  }
  const auto job = release(worker);
  if (reply.status == Status::Ok && !job->document->pageCount) job->document->pageCount = reply.pageCount;
  if (reply.status == Status::Memory) stop(worker, std::nullopt);
  record(*job, worker.taskIndex, std::move(outcome));
}

void Pool::enforceLimits(Worker& worker, Clock::time_point now) {
  const auto elapsed = now - worker.since;
  const auto usesMoreThan = [&](size_t bytes) {
    if (now - worker.memoryCheckedAt < kTick / 2) return false;
    worker.memoryCheckedAt = now;
    return worker.process->privateBytes() > bytes;
  };
  switch (worker.state) {
    case Worker::State::Starting:
      if (elapsed > kStartTimeout) stop(worker, std::nullopt);
      break;
    case Worker::State::Idle:
      if (elapsed >= settings_.idleTimeout || worker.since <= retireIdleBefore_) {
        worker.state = Worker::State::Broken;
      } else if (worker.turnStart != Clock::time_point{} && usesMoreThan(settings_.maxMemoryBytes / kRecycleDivisor)) {
        stop(worker, std::nullopt);
      }
      break;
    case Worker::State::Busy:
      if (worker.job->finished && worker.job->readAhead) {
        if (elapsed > kAbandonedReadAheadGrace || usesMoreThan(settings_.maxMemoryBytes)) preempt(worker);
      } else if (worker.job->finished &&
                 (elapsed > 10 * kCancelGrace || now - worker.job->waitingSince > kCancelGrace)) {
        stop(worker, Outcome{Status::Cancelled, {}, {}});
      } else if (elapsed > settings_.taskTimeout) {
        stop(worker, Outcome{Status::Timeout, {}, {}});
      } else if (elapsed > kTick / 2 && usesMoreThan(settings_.maxMemoryBytes)) {
        stop(worker, Outcome{Status::Memory, {}, {}});
      }
      break;
    case Worker::State::Broken:
      break;
  }
}

// Without a verdict, a task that the worker had begun is put down to a crash once reap() knows how it ended.
void Pool::stop(Worker& worker, std::optional<Outcome> verdict) {
  if (worker.state != Worker::State::Starting) restarts_++;
  if (worker.state == Worker::State::Busy && verdict) {
    record(*release(worker), worker.taskIndex, std::move(*verdict));
  } else if (worker.state == Worker::State::Busy && !worker.process->startedTask()) {
    requeue(worker);
  } else if (worker.state == Worker::State::Busy) {
    worker.job = release(worker);
  }
  worker.failedToStart = worker.state == Worker::State::Starting;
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

void Pool::startWorkers(Clock::time_point now) {
  const bool awaitsVerdict = std::ranges::any_of(corpses_, [](const auto& corpse) { return corpse->failedToStart; });
  if (awaitsVerdict || (now < nextStart_ && !workers_.empty())) return;
  for (size_t wanted = scheduler_.wantedWorkers(); wanted > 0; wanted--) {
    auto worker = std::make_unique<Worker>();
    worker->since = now;
    try {
      worker->process = std::make_unique<WorkerProcess>(settings_.workerPath, settings_.fontDirs);
    } catch (const Failure& failure) {
      return noteStartFailure(failure.what());
    }
    workers_.push_back(std::move(worker));
  }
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

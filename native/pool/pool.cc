#include "pool/pool.h"

#include <algorithm>
#include <numeric>

namespace pincer {

std::shared_ptr<Pool> Pool::shared(const PoolSettings& settings) {
  struct Registry {
    std::mutex mutex;
    std::vector<std::weak_ptr<Pool>> pools;
  };
  // Never destroyed: other threads may still be running while the process exits.
  static Registry& registry = *new Registry;

  const std::lock_guard lock(registry.mutex);
  std::erase_if(registry.pools, [](const auto& pool) { return pool.expired(); });
  for (const auto& entry : registry.pools) {
    if (auto pool = entry.lock(); pool && pool->settings_ == settings) return pool;
  }
  auto pool = std::make_shared<Pool>(settings);
  registry.pools.push_back(pool);
  return pool;
}

Pool::Pool(PoolSettings settings) : settings_(std::move(settings)), supervisor_([this] { supervise(); }) {}

Pool::~Pool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    wake();
  }
  supervisor_.join();
}

void Pool::submit(const std::shared_ptr<Job>& job) {
  const std::lock_guard lock(mutex_);
  job->outcomes.resize(job->tasks.size());
  job->pending.resize(job->tasks.size());
  std::iota(job->pending.begin(), job->pending.end(), 0);
  job->neededSince = job->waitingSince = Clock::now();
  job->document->unfinishedJobs++;
  jobs_.push_back(job);
  if (job->document->closed) return finish(*job, Outcome{Status::Cancelled, {}, {}});
  dropMissingPages(*job);
  // Sending from the caller's thread saves waking the supervisor first.
  dispatch();
  if (sleepingLong_ || scheduler_.wantedWorkers() > 0) wake();
}

bool Pool::wait(Job& job, std::chrono::milliseconds limit) {
  std::unique_lock lock(mutex_);
  promote(job);
  return jobFinished_.wait_for(lock, limit, [&] { return job.finished; });
}

void Pool::watch(Job& job, std::function<void()> onFinished) {
  const std::lock_guard lock(mutex_);
  promote(job);
  if (job.finished) return onFinished();
  job.onFinished = std::move(onFinished);
}

void Pool::cancel(Job& job) {
  const std::lock_guard lock(mutex_);
  finish(job, Outcome{Status::Cancelled, {}, {}});
}

void Pool::close(SharedDocument& document) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(document.closed, true)) return;
  for (auto next = jobs_.begin(); document.unfinishedJobs > 0;) {
    Job& job = **next++;
    if (job.document.get() == &document) finish(job, Outcome{Status::Cancelled, {}, {}});
  }
  for (const auto& worker : workers_) worker->process->close(document.id);
  document.memory = {};
}

void Pool::retireIdleWorkers() {
  const std::lock_guard lock(mutex_);
  retireIdleBefore_ = Clock::now();
  wake();
}

PoolStats Pool::stats() {
  const std::lock_guard lock(mutex_);
  const size_t busy =
      std::ranges::count_if(workers_, [](const auto& worker) { return worker->state == Worker::State::Busy; });
  const size_t queued = std::ranges::count_if(jobs_, [](const auto& job) { return !job->readAhead && !job->running; });
  return {workers_.size(), busy, queued, restarts_, sandboxed_.value_or(false)};
}

void Pool::dispatch() {
  const auto now = Clock::now();
  while (const auto assignment = scheduler_.next(now)) assign(*assignment->worker, assignment->job, now);
}

void Pool::assign(Worker& worker, const std::shared_ptr<Job>& job, Clock::time_point now) {
  SharedDocument& document = *job->document;
  if (!worker.process->send(document, job->tasks[job->pending.front()])) {
    worker.state = Worker::State::Broken;
    restarts_++;
    return wake();
  }
  worker.state = Worker::State::Busy;
  worker.since = now;
  worker.job = job;
  worker.taskIndex = job->pending.front();
  job->pending.pop_front();
  job->running++;
  document.running++;
  if (std::exchange(worker.turnDocument, job->document) != job->document) worker.turnStart = now;
}

// The job still counts the task as running, until it is recorded or queued again.
std::shared_ptr<Job> Pool::release(Worker& worker) {
  worker.state = Worker::State::Idle;
  worker.since = Clock::now();
  worker.job->document->running--;
  if (!worker.job->finished) worker.job->waitingSince = worker.since;
  return std::move(worker.job);
}

void Pool::requeue(Worker& worker) {
  const auto job = release(worker);
  if (job->finished) return;
  job->running--;
  job->pending.push_front(worker.taskIndex);
}

void Pool::record(Job& job, size_t taskIndex, Outcome outcome) {
  if (job.finished) return;
  job.running--;
  if (outcome.status != Status::Ok && job.tasks[taskIndex].operation == Operation::Open) {
    return finish(job, std::move(outcome));
  }
  job.outcomes[taskIndex] = std::move(outcome);
  dropMissingPages(job);
}

// Pages are asked for before the page count is known, and those past the end need no worker.
void Pool::dropMissingPages(Job& job) {
  const auto& pageCount = job.document->pageCount;
  while (pageCount && !job.pending.empty() && job.tasks[job.pending.back()].page >= std::max(1, *pageCount)) {
    job.outcomes[job.pending.back()].status = Status::PageRange;
    job.pending.pop_back();
  }
  if (job.pending.empty() && job.running == 0) finish(job, std::nullopt);
}

void Pool::finish(Job& job, std::optional<Outcome> failure) {
  if (job.finished) return;
  job.finished = true;
  job.document->unfinishedJobs--;
  job.failure = std::move(failure);
  job.waitingSince = Clock::now();
  if (job.onFinished) std::exchange(job.onFinished, nullptr)();
  jobFinished_.notify_all();
  jobs_.erase(std::ranges::find(jobs_, &job, &std::shared_ptr<Job>::get));
}

void Pool::promote(Job& job) {
  if (!std::exchange(job.readAhead, false) || job.finished) return;
  job.neededSince = job.waitingSince = Clock::now();
}

void Pool::wake() {
  sleepingLong_ = false;
  const char signal = 0;
  sendMessage(wakeUp_.first, &signal, 1);
}

}  // namespace pincer

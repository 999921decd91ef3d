#include "pool/pool.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "image/channels.h"

namespace pincer {
namespace {

// An open document keeps its fonts parsed, and costs their memory.
constexpr size_t kMaxOpenDocuments = 4;
constexpr size_t kJobTextBytes = size_t{2} << 20;
constexpr size_t kJobTextBytesPerTask = size_t{96} << 10;

// Many pages may share one enormous content stream, so a job ends with the task that takes its text past a budget.
// Which task that is does not depend on the order in which they finish.
void postponeBeyondBudget(Job& job) {
  const size_t budget = std::max(kJobTextBytes, job.tasks.size() * kJobTextBytesPerTask);
  if (job.textBytes <= budget) return;
  size_t kept = 0;
  for (size_t bytes = 0; kept < job.outcomes.size() && bytes <= budget;) bytes += job.outcomes[kept++].text.size();
  job.outcomes.resize(kept);
  job.outcomes.resize(job.tasks.size(), {Status::Postponed, {}, {}});
  std::erase_if(job.pending, [&](size_t index) { return index >= kept; });
}

void closeOn(Worker& worker, uint64_t documentId) {
  if (std::erase(worker.documentIds, documentId) > 0) worker.process->close(documentId);
}

// `action` may finish the job that it is given, which takes it off the queue.
void forEachJobOf(const SharedDocument& document, JobQueue& jobs, auto action) {
  auto next = jobs.begin();
  for (size_t left = document.unfinishedJobs; left > 0;) {
    Job& job = **next++;
    if (job.document.get() != &document) continue;
    left--;
    action(job);
  }
}

}  // namespace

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

void Pool::expectJob() {
  const std::lock_guard lock(mutex_);
  retiring_ = false;
  expectingJob_ = workers_.empty();
  if (expectingJob_) wake();
}

void Pool::submit(const std::shared_ptr<Job>& job) {
  const std::lock_guard lock(mutex_);
  job->outcomes.resize(job->tasks.size());
  const auto now = Clock::now();
  scheduler_.enqueue(job, now);
  if (job->document->closed) return finish(*job, Outcome{Status::Cancelled, {}, {}});
  if (job->timeAllowed.count() == 0) return finish(*job, Outcome{Status::Deadline, {}, {}});
  retiring_ = false;
  dropMissingPages(*job);
  // Sending from the caller's thread saves waking the supervisor first.
  dispatch();
  if (!ticking_ || scheduler_.wantedWorkers(now) > 0) wake();
}

bool Pool::wait(Job& job, std::chrono::milliseconds limit, std::span<uint8_t> rgba) {
  std::unique_lock lock(mutex_);
  promote(job);
  job.rgba = rgba;
  jobFinished_.wait_for(lock, limit, [&] { return job.finished; });
  jobFinished_.wait(lock, [&] { return !job.isBeingDelivered; });
  job.rgba = {};
  if (!job.finished) return false;
  lock.unlock();
  // Pixels that came while nobody was waiting.
  if (!rgba.empty() && !job.outcomes.empty() && !job.outcomes[0].data.empty()) {
    widenToRgba(std::exchange(job.outcomes[0].data, {}), rgba);
  }
  return true;
}

void Pool::watch(Job& job, std::function<void()> onFinished) {
  const std::lock_guard lock(mutex_);
  promote(job);
  if (job.finished) return onFinished();
  job.onFinished = std::move(onFinished);
}

void Pool::cancel(Job& job, bool interrupt) {
  const std::lock_guard lock(mutex_);
  job.interrupted |= interrupt;
  if (interrupt && job.running > 0) wake();
  finish(job, Outcome{Status::Cancelled, {}, {}});
}

void Pool::close(SharedDocument& document) {
  DocumentBytes bytes;  // Freeing a large document takes a while, so it outlives the lock.
  const std::lock_guard lock(mutex_);
  if (std::exchange(document.closed, true)) return;
  finishAll(document, {Status::Cancelled, {}, {}});
  for (const auto& worker : workers_) closeOn(*worker, document.id);
  bytes = std::exchange(document.bytes, {});
}

void Pool::retireIdleWorkers() {
  const std::lock_guard lock(mutex_);
  retiring_ = true;
  wake();
}

PoolStats Pool::stats() {
  std::unique_lock lock(mutex_);
  const size_t busy =
      std::ranges::count_if(workers_, [](const auto& worker) { return worker->state == Worker::State::Busy; });
  PoolStats stats{workers_.size(), busy, 0, restarts_, sandboxed_.value_or(false)};
  std::vector<std::tuple<uint64_t, uint64_t, bool>> needed;
  for (const auto& job : jobs_) {
    if (!job->readAhead) needed.emplace_back(job->document->id, job->callId, job->running == 0);
  }
  lock.unlock();

  // Sorted, each call's first job is a running one if it has any.
  std::ranges::sort(needed);
  std::pair<uint64_t, uint64_t> lastCall;
  for (const auto& [documentId, callId, waits] : needed) {
    const std::pair call(documentId, callId);
    if (std::exchange(lastCall, call) != call && waits) stats.queued++;
  }
  return stats;
}

void Pool::dispatch() {
  const auto now = Clock::now();
  while (const auto assignment = scheduler_.next(now)) assign(*assignment, now);
}

void Pool::assign(const Assignment& assignment, Clock::time_point now) {
  Worker& worker = *assignment.worker;
  const Job& job = *assignment.job;
  const bool isHeld = std::erase(worker.documentIds, job.document->id) > 0;
  if (worker.documentIds.size() == kMaxOpenDocuments) closeOn(worker, worker.documentIds.front());
  worker.documentIds.push_back(job.document->id);
  if (job.models) worker.process->sendModels(*job.models);
  if (worker.process->send(*job.document, isHeld, job.tasks[job.pending.front()])) {
    return scheduler_.begin(assignment, now);
  }
  worker.state = Worker::State::Stopping;
  restarts_++;
  wake();
}

void Pool::record(Job& job, size_t taskIndex, Outcome outcome) {
  if (job.finished) return;
  job.running--;
  if (outcome.status != Status::Ok && job.tasks[taskIndex].operation == Operation::Open) {
    return finishAll(*job.document, outcome);
  }
  job.textBytes += outcome.text.size();
  job.outcomes[taskIndex] = std::move(outcome);
  postponeBeyondBudget(job);
  dropMissingPages(job);
}

void Pool::learnPageCount(SharedDocument& document, int32_t pageCount) {
  document.pageCount = pageCount;
  forEachJobOf(document, jobs_, [this](Job& job) { dropMissingPages(job); });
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

void Pool::finishAll(const SharedDocument& document, const Outcome& failure) {
  forEachJobOf(document, jobs_, [&](Job& job) { finish(job, failure); });
}

void Pool::finish(Job& job, std::optional<Outcome> failure) {
  if (job.finished) return;
  job.failure = std::move(failure);
  if (job.onFinished) std::exchange(job.onFinished, nullptr)();
  jobFinished_.notify_all();
  scheduler_.dequeue(job, Clock::now());
}

void Pool::promote(Job& job) {
  if (job.finished || !std::exchange(job.readAhead, false)) return;
  job.document->running += job.running;
  job.neededSince = job.waitingSince = Clock::now();
}

void Pool::wake() {
  if (!ticking_) ticking_.emplace();
  waiter_.wake();
}

}  // namespace pincer

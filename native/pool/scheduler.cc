#include "pool/scheduler.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace pincer {
namespace {

using namespace std::chrono_literals;
using State = Worker::State;

// A worker stays with one document for a turn while others wait. Most documents finish in their first, and are never
// opened twice; a long one then gives way sooner.
constexpr auto kFirstTurn = 120ms;
constexpr auto kTurn = 30ms;
// After a turn that ran out, a small call may go first. This often in a row, so that the oldest calls still advance.
constexpr size_t kMaxJumpsInARow = 3;
// About what replacing a worker costs, so neither stopping read-ahead nor waiting for it loses much.
constexpr auto kReadAheadPatience = 5ms;
// A page that its call turned out not to need is an ordinary one, and mostly ends within this.
constexpr auto kUnwantedPatience = 25ms;
// Few pages take longer. Once every worker's task has, the document that came last gets the spare worker.
constexpr auto kSlowTask = 200ms;
// From here on the spare tries the other documents too. That wastes work, which a batch of heavy scans is spared.
constexpr auto kVerySlowTask = 600ms;
// OCR of a page takes up to a second, and several with many languages. It is not taken for stuck before this.
constexpr auto kSlowOcrTask = 5s;
// How long a document that kept another waiting leaves a worker free.
constexpr auto kLeaveWorkerFree = 5s;
// Until a document's page count is known its page tasks are guesses, and one more worker is all they get.
constexpr size_t kWorkersWhileOpening = 2;

// Nothing tells a small call from a slow one but trying it, so calls are classed by the work that they have taken so
// far. These are the ends of the classes. A call past the last is large, and does without the spare worker.
constexpr std::array<Clock::duration, 3> kSizeClassEnds{50ms, 250ms, 1s};
constexpr size_t kLastSizeClass = kSizeClassEnds.size() - 1;
// The document that came last stays in the first class for this long, however many slow ones came before it.
constexpr auto kNewestAllowance = 400ms;
// Calls on a document that follow each other within this count as having arrived together.
constexpr auto kSameArrival = 1s;

size_t sizeClass(Clock::duration workTime, bool isNewest) {
  if (isNewest && workTime < kNewestAllowance) return 0;
  return std::ranges::upper_bound(kSizeClassEnds, workTime) - kSizeClassEnds.begin();
}

bool isUnserved(const Job& job) { return !job.readAhead && !job.pending.empty() && job.document->running == 0; }

bool isUnneeded(const Job& job) { return job.readAhead || job.finished; }

bool waitsForOcr(const Job& job) { return job.tasks[job.pending.front()].operation == Operation::Ocr; }

bool runsOcr(const Worker& worker) { return worker.job->tasks[worker.taskIndex].operation == Operation::Ocr; }

bool seemsStuck(const Worker& worker, Clock::time_point now) {
  return now - worker.since > (runsOcr(worker) ? Clock::duration(kSlowOcrTask) : kSlowTask);
}

bool isTurnOver(const Worker& worker, Clock::time_point now) {
  return now - worker.turnStart >= (worker.turnDocument->hasHadTurn ? kTurn : kFirstTurn);
}

}  // namespace

void Scheduler::enqueue(const std::shared_ptr<Job>& job, Clock::time_point now) {
  job->pending.resize(job->tasks.size());
  std::iota(job->pending.begin(), job->pending.end(), 0);
  job->neededSince = job->waitingSince = now;
  SharedDocument& document = *job->document;
  if (document.unfinishedJobs++ == 0) {
    if (std::exchange(document.callId, job->callId) != job->callId) document.workTime = {};
    if (!document.idleSince || now - *document.idleSince > kSameArrival) document.arrivedAt = now;
  }
  jobs_.push_back(job);
}

void Scheduler::dequeue(Job& job, Clock::time_point now) {
  job.finished = true;
  job.waitingSince = now;
  if (--job.document->unfinishedJobs == 0) job.document->idleSince = now;
  jobs_.erase(std::ranges::find(jobs_, &job, &std::shared_ptr<Job>::get));
}

void Scheduler::begin(const Assignment& assignment, Clock::time_point now) {
  Worker& worker = *assignment.worker;
  Job& job = *assignment.job;
  worker.state = State::Busy;
  worker.since = now;
  worker.job = assignment.job;
  worker.taskIndex = job.pending.front();
  job.pending.pop_front();
  job.running++;
  if (!job.readAhead) job.document->running++;
  if (std::exchange(worker.turnDocument, job.document) != job.document) worker.turnStart = now;
}

std::shared_ptr<Job> Scheduler::end(Worker& worker, Clock::time_point now) {
  Job& job = *worker.job;
  if (!job.readAhead) {
    job.document->running--;
    job.document->workTime += now - worker.since;
    hadLongTurn_ |= isTurnOver(worker, now);
  }
  if (!job.finished) job.waitingSince = now;
  worker.state = State::Idle;
  worker.since = now;
  return std::move(worker.job);
}

void Scheduler::requeue(Worker& worker, Clock::time_point now) {
  const auto job = end(worker, now);
  if (job->finished) return;
  job->running--;
  job->pending.insert(std::ranges::lower_bound(job->pending, worker.taskIndex), worker.taskIndex);
}

void Scheduler::preempt(Worker& worker, Clock::time_point now) {
  SharedDocument& document = *worker.job->document;
  if (document.running > 1) document.leavesWorkerFreeUntil = now + kLeaveWorkerFree;
  requeue(worker, now);
}

size_t Scheduler::count(State state) const {
  return std::ranges::count(workers_, state, [](const auto& worker) { return worker->state; });
}

size_t Scheduler::room(const Job& job, Clock::time_point now) const {
  const SharedDocument& document = *job.document;
  size_t limit = document.pageCount ? maxWorkers_ : kWorkersWhileOpening;
  if (now < document.leavesWorkerFreeUntil) limit = std::min(limit, maxWorkers_ - 1);
  return std::min(job.pending.size(), limit - std::min(limit, document.running));
}

// Documents first get one worker each, since a second worker must parse their fonts again. Other idle ones then help.
std::optional<Assignment> Scheduler::next(Clock::time_point now) {
  if (count(State::Idle) == 0) return {};
  const auto toIdleWorker = [this](const std::shared_ptr<Job>& job) {
    return job ? std::optional(Assignment{idleWorkerFor(*job), job}) : std::nullopt;
  };
  if (count(State::Busy) >= maxWorkers_) return toIdleWorker(jobForSpare(now, kLastSizeClass));

  for (const auto& worker : workers_) {
    if (worker->state != State::Idle) continue;
    if (auto job = continueTurn(*worker, now)) return Assignment{worker.get(), job};
    if (auto job = jumpQueue()) return toIdleWorker(job);
    if (auto job = firstUnserved(*worker, now)) return Assignment{worker.get(), job};
  }
  const auto needed = leastServed(false, now);
  return toIdleWorker(needed ? needed : leastServed(true, now));
}

std::shared_ptr<Job> Scheduler::continueTurn(Worker& worker, Clock::time_point now) {
  if (!worker.turnDocument || worker.turnDocument->unfinishedJobs == 0) return nullptr;
  const auto found = std::ranges::find_if(
      jobs_, [&](const auto& job) { return job->document == worker.turnDocument && isUnserved(*job); });
  if (found == jobs_.end()) return nullptr;
  if (!isTurnOver(worker, now)) return *found;
  worker.turnDocument->hasHadTurn = true;
  jobs_.splice(jobs_.end(), jobs_, found);
  worker.turnDocument = nullptr;
  return nullptr;
}

// While documents finish within their turns, they are served in the order in which they came.
std::shared_ptr<Job> Scheduler::jumpQueue() {
  const bool mayJump = std::exchange(hadLongTurn_, false) && jumpsInARow_ < kMaxJumpsInARow;
  auto job = mayJump ? smallestWaiting(0, false) : nullptr;
  jumpsInARow_ = job ? jumpsInARow_ + 1 : 0;
  return job;
}

std::shared_ptr<Job> Scheduler::firstUnserved(const Worker& worker, Clock::time_point now) const {
  for (const auto& job : jobs_) {
    if (!isUnserved(*job)) continue;
    const uint64_t id = job->document->id;
    const auto willTakeIt = [&](const auto& other) {
      const bool soonFree = other->state == State::Idle || (other->state == State::Busy && now - other->since < kTurn);
      return soonFree && other->holds(id);
    };
    if (worker.holds(id) || std::ranges::none_of(workers_, willTakeIt)) return job;
  }
  return nullptr;
}

std::shared_ptr<Job> Scheduler::leastServed(bool readAhead, Clock::time_point now) const {
  const std::shared_ptr<Job>* best = nullptr;
  for (const auto& job : jobs_) {
    if (job->readAhead != readAhead || room(*job, now) == 0) continue;
    if (!best || job->document->running < (*best)->document->running) best = &job;
  }
  return best ? *best : nullptr;
}

Worker* Scheduler::idleWorkerFor(const Job& job) const {
  Worker* first = nullptr;
  for (const auto& worker : workers_) {
    if (worker->state != State::Idle) continue;
    if (worker->holds(job.document->id)) return worker.get();
    if (!first) first = worker.get();
  }
  return first;
}

const SharedDocument* Scheduler::newestDocument() const {
  const SharedDocument* newest = nullptr;
  for (const auto& job : jobs_) {
    if (!newest || job->document->arrivedAt >= newest->arrivedAt) newest = job->document.get();
  }
  return newest;
}

// Within a class the last to arrive goes first, so a call never waits for the slow files that it found in the queue.
std::shared_ptr<Job> Scheduler::smallestWaiting(size_t maxSizeClass, bool onlyNewest) const {
  const SharedDocument* newest = newestDocument();
  const std::shared_ptr<Job>* best = nullptr;
  size_t bestClass = maxSizeClass;
  for (const auto& job : jobs_) {
    const bool isNewest = job->document.get() == newest;
    // OCR is known to be slow, so a short trial of it would only be wasted.
    if (!isUnserved(*job) || (!isNewest && (onlyNewest || waitsForOcr(*job)))) continue;
    const size_t size = sizeClass(job->document->workTime, isNewest);
    if (size > bestClass) continue;
    if (best && size == bestClass && job->document->arrivedAt <= (*best)->document->arrivedAt) continue;
    best = &job;
    bestClass = size;
  }
  return best ? *best : nullptr;
}

std::shared_ptr<Job> Scheduler::jobForSpare(Clock::time_point now, size_t maxSizeClass) const {
  const auto isBlockedFor = [&](Clock::duration time) {
    const auto isOlder = [&](const auto& worker) { return worker->state == State::Busy && now - worker->since > time; };
    return static_cast<size_t>(std::ranges::count_if(workers_, isOlder)) >= maxWorkers_;
  };
  return isBlockedFor(kSlowTask) ? smallestWaiting(maxSizeClass, !isBlockedFor(kVerySlowTask)) : nullptr;
}

size_t Scheduler::wantedWorkers(Clock::time_point now) const {
  if (workers_.size() >= maxWorkers_) return workers_.size() == maxWorkers_ && jobForSpare(now, kLastSizeClass) ? 1 : 0;
  size_t demand = 0;
  for (auto job = jobs_.begin(); job != jobs_.end() && demand < maxWorkers_; job++) demand += room(**job, now);
  return std::min(demand - std::min(demand, count(State::Starting)), maxWorkers_ - workers_.size());
}

bool Scheduler::keepsWaiting(const Worker& worker, const Job& job, Clock::time_point now) const {
  if (job.readAhead || room(job, now) == 0) return false;
  if (worker.job->readAhead) return now - job.neededSince > kReadAheadPatience;
  if (!isUnserved(job)) return false;
  if (worker.job->finished) return now - std::max(job.neededSince, worker.job->waitingSince) > kUnwantedPatience;
  // A call that may be small gets the spare worker instead, and no work is lost.
  const bool isLarge = job.document->workTime >= kSizeClassEnds.back() || waitsForOcr(job);
  return isLarge && now - job.waitingSince > kSlowTask;
}

bool Scheduler::keepsSmallerWaiting(const Worker& worker, Clock::time_point now) const {
  const auto elapsed = now - worker.since;
  if (elapsed < kSizeClassEnds.front()) return false;
  const SharedDocument& document = *worker.job->document;
  const bool isNewest = &document == newestDocument();
  if (isNewest && runsOcr(worker) && !seemsStuck(worker, now)) return false;
  const size_t size = sizeClass(document.workTime + elapsed, isNewest);
  return size > 0 && jobForSpare(now, size - 1);
}

Worker* Scheduler::findWorkerToPreempt(Clock::time_point now) const {
  const size_t busy = count(State::Busy);
  if (busy < maxWorkers_) return nullptr;

  // Work that nobody needs goes first. The youngest task has the least to lose, and a document's oldest always ends.
  const auto rank = [](const Worker* worker) { return std::pair(isUnneeded(*worker->job), worker->since); };
  Worker* youngest = nullptr;
  Worker* chosen = nullptr;
  for (const auto& worker : workers_) {
    if (worker->state != State::Busy) continue;
    if (!youngest || worker->since > youngest->since) youngest = worker.get();
    const bool isExtra = busy == maxWorkers_ && worker->job->document->running > 1 && seemsStuck(*worker, now);
    if (!(isUnneeded(*worker->job) || isExtra) || (chosen && rank(worker.get()) < rank(chosen))) continue;
    const auto isKeptWaiting = [&](const auto& job) { return keepsWaiting(*worker, *job, now); };
    if (std::ranges::any_of(jobs_, isKeptWaiting)) chosen = worker.get();
  }
  if (chosen) return chosen;
  return busy > maxWorkers_ && keepsSmallerWaiting(*youngest, now) ? youngest : nullptr;
}

}  // namespace pincer

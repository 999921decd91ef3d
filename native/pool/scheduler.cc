#include "pool/scheduler.h"

#include <algorithm>

namespace pincer {
namespace {

using namespace std::chrono_literals;

// A worker stays with one document for a turn while others wait. Most documents finish in their first, and are never
// opened twice; a long one then gives way sooner.
constexpr auto kFirstTurn = 120ms;
constexpr auto kTurn = 30ms;
// About what replacing a worker costs, so neither stopping read-ahead nor waiting for it loses much.
constexpr auto kReadAheadPatience = 5ms;
// A page that its call turned out not to need is an ordinary one, and mostly ends within this.
constexpr auto kUnwantedPatience = 25ms;
// Few honest pages take longer, so work is seldom thrown away.
constexpr auto kStarvation = 200ms;
// Until a document's page count is known its page tasks are guesses, and one more worker is all they get.
constexpr size_t kWorkersWhileOpening = 2;

bool isUnserved(const Job& job) { return !job.readAhead && !job.pending.empty() && job.document->running == 0; }

// Whether there is any job that the busy worker would have to make way for.
bool mayBePreempted(const Worker& worker, Clock::time_point now) {
  const Job& job = *worker.job;
  return job.readAhead || job.finished || (job.document->running > 1 && now - worker.since > kStarvation);
}

}  // namespace

size_t Scheduler::room(const Job& job, Clock::time_point now) const {
  const SharedDocument& document = *job.document;
  size_t limit = document.pageCount ? maxWorkers_ : kWorkersWhileOpening;
  if (now < document.leavesWorkerFreeUntil) limit = std::min(limit, maxWorkers_ - 1);
  return std::min(job.pending.size(), limit - std::min(limit, document.running));
}

// Documents first get one worker each, since a second worker must parse their fonts again. Spare ones then help out.
std::optional<Assignment> Scheduler::next(Clock::time_point now) {
  for (const auto& worker : workers_) {
    if (worker->state != Worker::State::Idle) continue;
    if (auto job = continueTurn(*worker, now)) return Assignment{worker.get(), job};
    if (auto job = firstUnserved(*worker, now)) return Assignment{worker.get(), job};
  }
  if (std::ranges::none_of(workers_, [](const auto& worker) { return worker->state == Worker::State::Idle; }))
    return {};
  for (const bool readAhead : {false, true}) {
    if (auto job = leastServed(readAhead, now)) return Assignment{idleWorkerFor(*job), job};
  }
  return {};
}

std::shared_ptr<Job> Scheduler::continueTurn(Worker& worker, Clock::time_point now) {
  if (!worker.turnDocument || worker.turnDocument->unfinishedJobs == 0) return nullptr;
  const auto found = std::ranges::find_if(
      jobs_, [&](const auto& job) { return job->document == worker.turnDocument && isUnserved(*job); });
  if (found == jobs_.end()) return nullptr;
  if (now - worker.turnStart < (worker.turnDocument->hasHadTurn ? kTurn : kFirstTurn)) return *found;
  worker.turnDocument->hasHadTurn = true;
  jobs_.splice(jobs_.end(), jobs_, found);
  worker.turnDocument = nullptr;
  return nullptr;
}

std::shared_ptr<Job> Scheduler::firstUnserved(const Worker& worker, Clock::time_point now) const {
  for (const auto& job : jobs_) {
    if (!isUnserved(*job)) continue;
    const uint64_t id = job->document->id;
    const auto willTakeIt = [&](const auto& other) {
      const bool soonFree =
          other->state == Worker::State::Idle || (other->state == Worker::State::Busy && now - other->since < kTurn);
      return soonFree && other->process->holds(id);
    };
    if (worker.process->holds(id) || std::ranges::none_of(workers_, willTakeIt)) return job;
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
    if (worker->state != Worker::State::Idle) continue;
    if (worker->process->holds(job.document->id)) return worker.get();
    if (!first) first = worker.get();
  }
  return first;
}

size_t Scheduler::wantedWorkers(Clock::time_point now) const {
  if (workers_.size() >= maxWorkers_) return 0;
  size_t demand = 0;
  for (auto job = jobs_.begin(); job != jobs_.end() && demand < maxWorkers_; job++) demand += room(**job, now);
  const size_t starting =
      std::ranges::count_if(workers_, [](const auto& worker) { return worker->state == Worker::State::Starting; });
  return std::min(demand - std::min(demand, starting), maxWorkers_ - workers_.size());
}

bool Scheduler::keepsWaiting(const Worker& worker, const Job& job, Clock::time_point now) const {
  if (job.readAhead || room(job, now) == 0) return false;
  if (worker.job->readAhead) return now - job.neededSince > kReadAheadPatience;
  if (!isUnserved(job)) return false;
  if (worker.job->finished) return now - std::max(job.neededSince, worker.job->waitingSince) > kUnwantedPatience;
  return now - job.waitingSince > kStarvation;
}

Worker* Scheduler::findWorkerToPreempt(Clock::time_point now) const {
  const auto isBusy = [](const auto& worker) { return worker->state == Worker::State::Busy; };
  if (workers_.size() < maxWorkers_ || !std::ranges::all_of(workers_, isBusy)) return nullptr;

  // Work that nobody needs goes first. The youngest task has the least to lose, and a document's oldest always ends.
  const auto rank = [](const Worker& worker) {
    return std::pair(worker.job->readAhead || worker.job->finished, worker.since);
  };
  Worker* victim = nullptr;
  for (const auto& worker : workers_) {
    if (!mayBePreempted(*worker, now) || (victim && rank(*worker) < rank(*victim))) continue;
    const auto isKeptWaiting = [&](const auto& job) { return keepsWaiting(*worker, *job, now); };
    if (std::ranges::any_of(jobs_, isKeptWaiting)) victim = worker.get();
  }
  return victim;
}

}  // namespace pincer

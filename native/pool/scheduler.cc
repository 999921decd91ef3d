#include "pool/scheduler.h"

#include <algorithm>

namespace pincer {
namespace {

using namespace std::chrono_literals;

// A worker stays with one document this long while others wait. Most documents finish within one turn.
constexpr auto kTurn = 30ms;
// About what replacing a worker costs, so neither stopping read-ahead nor waiting for it loses much.
constexpr auto kReadAheadPatience = 5ms;
// Few honest pages take longer, so work is seldom thrown away.
constexpr auto kStarvation = 200ms;
// Until a document's page count is known its page tasks are guesses, and one more worker is all they get.
constexpr size_t kWorkersWhileOpening = 2;

bool isUnserved(const Job& job) { return !job.readAhead && !job.pending.empty() && job.document->running == 0; }

}  // namespace

size_t Scheduler::room(const Job& job) const {
  const SharedDocument& document = *job.document;
  size_t limit = document.pageCount ? maxWorkers_ : kWorkersWhileOpening;
  if (document.leavesWorkerFree) limit = std::min(limit, maxWorkers_ - 1);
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
    if (auto job = leastServed(readAhead)) return Assignment{idleWorkerFor(*job), job};
  }
  return {};
}

std::shared_ptr<Job> Scheduler::continueTurn(Worker& worker, Clock::time_point now) {
  if (!worker.turnDocument || worker.turnDocument->unfinishedJobs == 0) return nullptr;
  const auto found = std::ranges::find_if(
      jobs_, [&](const auto& job) { return job->document == worker.turnDocument && isUnserved(*job); });
  if (found == jobs_.end()) return nullptr;
  if (now - worker.turnStart < kTurn) return *found;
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

std::shared_ptr<Job> Scheduler::leastServed(bool readAhead) const {
  const std::shared_ptr<Job>* best = nullptr;
  for (const auto& job : jobs_) {
    if (job->readAhead != readAhead || room(*job) == 0) continue;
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

size_t Scheduler::wantedWorkers() const {
  if (workers_.size() >= maxWorkers_) return 0;
  size_t demand = 0;
  for (const auto& job : jobs_) demand += room(*job);
  const size_t starting =
      std::ranges::count_if(workers_, [](const auto& worker) { return worker->state == Worker::State::Starting; });
  return std::min(demand - std::min(demand, starting), maxWorkers_ - workers_.size());
}

Worker* Scheduler::findWorkerToPreempt(Clock::time_point now) const {
  const auto isBusy = [](const auto& worker) { return worker->state == Worker::State::Busy; };
  if (workers_.size() < maxWorkers_ || !std::ranges::all_of(workers_, isBusy)) return nullptr;

  Worker* victim = nullptr;
  for (const auto& job : jobs_) {
    if (job->readAhead || room(*job) == 0) continue;
    const auto waited = now - job->waitingSince;
    for (const auto& worker : workers_) {
      const auto ran = now - worker->since;
      const bool isHog = isUnserved(*job) && worker->job->document->running > 1 && std::min(waited, ran) > kStarvation;
      const bool isInTheWay = worker->job->readAhead && now - job->neededSince > kReadAheadPatience;
      // The youngest task has the least work to lose, and its document's oldest always runs to its end.
      if ((isHog || isInTheWay) && (!victim || worker->since > victim->since)) victim = worker.get();
    }
    if (victim) break;
  }
  return victim;
}

}  // namespace pincer

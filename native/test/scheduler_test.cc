// Runs the scheduler on a made-up clock, with workers that are only records. Prints a line of TAP for each check.
#include "pool/scheduler.h"

#include <cstdio>
#include <map>
#include <random>

namespace pincer {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::milliseconds;
using State = Worker::State;

constexpr Milliseconds kEndless = 24h;
constexpr Milliseconds kWorkerStart = 5ms;

int checks = 0;

void check(bool passed, const std::string& name) {
  std::printf("%s %d - %s\n", passed ? "ok" : "not ok", ++checks, name.c_str());
}

// Its jobs follow each other, as those of one extract() do, and each has `pages` tasks of `pageTime`.
struct Call {
  Milliseconds pageTime;
  size_t pages = 1;
  size_t jobs = 1;
  bool readAhead = false;
  Operation operation = Operation::Read;

  std::shared_ptr<SharedDocument> document = {};
  std::shared_ptr<Job> job = {};
  Clock::time_point submittedAt = {};
  std::optional<Clock::duration> took = {};
  size_t stops = 0;
};

// Does with the scheduler what the pool's thread does, a millisecond at a time.
class Simulation {
 public:
  explicit Simulation(size_t maxWorkers) : scheduler_(workers_, jobs_, maxWorkers) {}

  Call& submit(Call call, const Call* onDocumentOf = nullptr) {
    Call& added = calls_[calls_.size() + 1] = call;
    added.document = onDocumentOf ? onDocumentOf->document : std::make_shared<SharedDocument>();
    if (!onDocumentOf) added.document->id = calls_.size();
    added.document->pageCount = call.pages;
    added.submittedAt = now_;
    submitJob(calls_.size());
    return added;
  }

  void submitMany(size_t count, Call call) {
    for (size_t index = 0; index < count; index++) submit(call), run(1ms);
  }

  void run(Milliseconds time) {
    for (const auto end = now_ + time; now_ < end; now_ += 1ms) step();
  }

  bool finishesWithin(const Call& call, Milliseconds limit) {
    while (!call.took && now_ - call.submittedAt < limit) run(1ms);
    return call.took.has_value();
  }

  const std::map<uint64_t, Call>& calls() const { return calls_; }

  size_t maxProcesses = 0;
  size_t stops = 0;

 private:
  void submitJob(uint64_t callId) {
    Call& call = calls_[callId];
    call.job = std::make_shared<Job>();
    call.job->document = call.document;
    call.job->tasks.resize(call.pages);
    for (Task& task : call.job->tasks) task.operation = call.operation;
    call.job->callId = callId;
    call.job->readAhead = call.readAhead;
    call.jobs--;
    scheduler_.enqueue(call.job, now_);
  }

  void step() {
    // The host takes a moment between a call's jobs, in which the worker is given to someone else.
    for (const uint64_t callId : std::exchange(betweenJobs_, {})) submitJob(callId);
    for (const auto& worker : workers_) advance(*worker);
    if (Worker* worker = scheduler_.findWorkerToPreempt(now_)) stop(*worker);
    while (const auto assignment = scheduler_.next(now_)) {
      assignment->worker->documentIds = {assignment->job->document->id};
      scheduler_.begin(*assignment, now_);
    }
    if (scheduler_.wantedWorkers(now_) > 0) workers_.emplace_back(std::make_unique<Worker>())->since = now_;
    maxProcesses = std::max(maxProcesses, workers_.size());
  }

  void advance(Worker& worker) {
    if (worker.state == State::Starting && now_ - worker.since >= kWorkerStart) worker.state = State::Idle;
    if (worker.state != State::Busy || now_ - worker.since < calls_[worker.job->callId].pageTime) return;
    const auto job = scheduler_.end(worker, now_);
    Call& call = calls_[job->callId];
    if (--job->running > 0 || !job->pending.empty()) return;
    scheduler_.dequeue(*job, now_);
    if (call.jobs > 0) return betweenJobs_.push_back(job->callId);
    call.took = now_ - call.submittedAt;
  }

  void stop(Worker& worker) {
    stops++;
    calls_[worker.job->callId].stops++;
    scheduler_.preempt(worker, now_);
    std::erase_if(workers_, [&](const auto& other) { return other.get() == &worker; });
  }

  Clock::time_point now_{1h};
  Workers workers_;
  JobQueue jobs_;
  Scheduler scheduler_;
  std::map<uint64_t, Call> calls_;
  std::vector<uint64_t> betweenJobs_;
};

const Call kSmall{.pageTime = 15ms, .pages = 2, .jobs = 3};

void testOrdinaryLoad() {
  Simulation one(4);
  const Call& alone = one.submit({.pageTime = 10ms, .pages = 100});
  check(one.finishesWithin(alone, 270ms) && one.maxProcesses == 4, "one document is spread over all workers");

  Simulation burst(2);
  burst.submitMany(300, {.pageTime = 10ms, .pages = 5});
  burst.run(8s);
  Clock::time_point lastEnd;
  const bool isInOrder = std::ranges::all_of(burst.calls(), [&](const auto& entry) {
    const Call& call = entry.second;
    const auto end = call.submittedAt + call.took.value_or(kEndless);
    return call.took && std::exchange(lastEnd, end) < end + 50ms;
  });
  check(isInOrder, "a burst of ordinary calls is served in order");
  check(burst.maxProcesses == 2 && burst.stops == 0, "with no spare worker, and nothing stopped");

  Simulation scans(2);
  scans.submitMany(20, {.pageTime = 500ms, .pages = 2});
  scans.run(11s);
  check(scans.stops == 0, "no work is thrown away in a batch of heavy pages");
}

void testSmallBehindSlow() {
  const std::map<std::string, Call> slowKinds{
      {"endless pages", {.pageTime = kEndless, .pages = 3}},
      {"pages of a second", {.pageTime = 1s, .pages = 50}},
      {"pages of 180 ms", {.pageTime = 180ms, .pages = 500}},
      {"very many pages", {.pageTime = 2ms, .pages = 20'000}},
  };
  for (const auto& [kind, slow] : slowKinds) {
    bool isServed = true;
    bool isBounded = true;
    for (const size_t workers : {1, 2, 8}) {
      for (const size_t count : {1, 8, 200}) {
        Simulation pool(workers);
        pool.submitMany(count, slow);
        for (const auto pause : {0ms, 330ms, 3000ms}) {
          pool.run(pause);
          isServed &= pool.finishesWithin(pool.submit(kSmall), 1s);
        }
        isBounded &= pool.maxProcesses <= workers + 1;
      }
    }
    check(isServed, "a small call is served within a second behind files with " + kind);
    check(isBounded, "with one spare worker at most");
  }
}

void testSpareWorker() {
  Simulation between(2);
  between.submitMany(50, {.pageTime = kEndless});
  const Call& small = between.submit({.pageTime = 10ms});
  between.submitMany(5, {.pageTime = kEndless});
  check(between.finishesWithin(small, 1s), "each slow file that comes after a small call costs it one short trial");

  Simulation medium(2);
  medium.submitMany(100, {.pageTime = kEndless});
  const Call& scan = medium.submit({.pageTime = 350ms});
  check(medium.finishesWithin(scan, 1s) && scan.stops == 0, "the newest call is not stopped for those before it");

  Simulation reused(1);
  const Call& first = reused.submit({.pageTime = 100ms, .pages = 30});
  reused.finishesWithin(first, 4s);
  reused.submitMany(8, {.pageTime = kEndless});
  reused.run(2s);
  check(reused.finishesWithin(reused.submit(kSmall, &first), 1s), "a small call is small on a much used document too");

  Simulation steady(2);
  const Call& slow = steady.submit({.pageTime = 2s, .pages = 6});
  steady.run(20ms);
  for (int round = 0; round < 70; round++) steady.submit(kSmall), steady.run(100ms);
  check(slow.took && slow.stops == 0, "slow work loses nothing to a stream of small calls");
}

void testPreemption() {
  Simulation shared(2);
  const Call& stuck = shared.submit({.pageTime = kEndless, .pages = 4});
  shared.run(20ms);
  const Call& large = shared.submit({.pageTime = 100ms, .pages = 30});
  check(shared.finishesWithin(large, 4s) && stuck.stops == 1, "a document stuck on every worker gives up one");

  Simulation ahead(2);
  ahead.submit({.pageTime = kEndless, .pages = 2, .readAhead = true});
  ahead.run(20ms);
  check(ahead.finishesWithin(ahead.submit({.pageTime = 10ms}), 30ms), "read-ahead makes way at once");
}

void testOcr() {
  const Call scan{.pageTime = 900ms, .pages = 4, .operation = Operation::Ocr};
  Simulation batch(2);
  for (int index = 0; index < 10; index++) batch.submit(scan), batch.run(10ms);
  batch.run(20s);
  const auto hasEnded = [](const auto& entry) { return entry.second.took.has_value(); };
  check(std::ranges::all_of(batch.calls(), hasEnded) && batch.stops == 0, "no OCR is thrown away for other OCR");

  Simulation mixed(2);
  mixed.submitMany(10, scan);
  mixed.run(3s);
  check(mixed.finishesWithin(mixed.submit(kSmall), 1s), "a small call is served behind OCR");

  Simulation stuck(2);
  stuck.submitMany(20, {.pageTime = kEndless});
  const Call& page = stuck.submit({.pageTime = 600ms, .operation = Operation::Ocr});
  stuck.run(1500ms);
  check(page.took.has_value(), "and one page of OCR behind stuck files");
}

void testEveryCallEnds() {
  unsigned seed = 0;
  for (; seed < 40; seed++) {
    std::mt19937 random(seed);
    const size_t workers = 1 + random() % 3;
    Simulation pool(workers);
    Milliseconds work{};
    for (int index = 0; index < 20; index++) {
      const Call call{
          .pageTime = Milliseconds(1 << random() % 11), .pages = 1 + random() % 4, .jobs = 1 + random() % 2};
      work += call.pageTime * call.pages * call.jobs;
      pool.submit(call);
      pool.run(Milliseconds(random() % 300));
    }
    pool.run(work + 1s);
    const auto hasEnded = [](const auto& entry) { return entry.second.took.has_value(); };
    if (!std::ranges::all_of(pool.calls(), hasEnded) || pool.maxProcesses > workers + 1) break;
  }
  check(seed == 40, "every call of a random mix ends, in the time that one worker would take");
}

}  // namespace
}  // namespace pincer

int main() {
  using namespace pincer;
  for (const auto test :
       {testOrdinaryLoad, testSmallBehindSlow, testSpareWorker, testPreemption, testOcr, testEveryCallEnds})
    test();
  std::printf("1..%d\n", checks);
}

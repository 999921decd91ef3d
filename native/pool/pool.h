#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "pool/scheduler.h"

namespace pincer {

struct PoolSettings {
  std::string workerPath;
  std::vector<std::string> fontDirs;
  size_t maxWorkers;
  std::chrono::milliseconds taskTimeout;
  std::chrono::milliseconds idleTimeout;
  size_t maxMemoryBytes;

  bool operator==(const PoolSettings&) const = default;
};

struct PoolStats {
  size_t workers;
  size_t busy;
  size_t queued;  // Calls that have work waiting and none running.
  size_t restarts;
  bool sandboxed;
};

// Worker processes and the thread that watches them. Any thread may call it.
class Pool {
 public:
  // The process's pool for these settings. It lives as long as someone holds it.
  static std::shared_ptr<Pool> shared(const PoolSettings& settings);

  explicit Pool(PoolSettings settings);
  ~Pool();

  // Starts a first worker, if there is none, while the caller is still loading its document.
  void expectJob();
  size_t maxWorkers() const { return settings_.maxWorkers; }
  void submit(const std::shared_ptr<Job>& job);
  // Blocks for at most `limit`, and says whether the job has finished.
  // A job of one task that gives pixels needs `rgba`, of their size. Once it has finished they are there.
  bool wait(Job& job, std::chrono::milliseconds limit, std::span<uint8_t> rgba);
  // `onFinished` runs once, on any thread, under the pool's lock.
  void watch(Job& job, std::function<void()> onFinished);
  // `interrupt` frees its workers at once. Without it their tasks get a moment to end, which saves restarting them.
  void cancel(Job& job, bool interrupt = false);
  // Cancels the document's jobs and frees its memory everywhere.
  void close(SharedDocument& document);
  // Ends the workers as soon as no job is left, rather than after the idle timeout. The next job calls that off.
  void retireIdleWorkers();
  PoolStats stats();

 private:
  // Moving work, in pool.cc.
  void dispatch();
  void assign(const Assignment& assignment, Clock::time_point now);
  void record(Job& job, size_t taskIndex, Outcome outcome);
  void learnPageCount(SharedDocument& document, int32_t pageCount);
  void dropMissingPages(Job& job);
  void finishAll(const SharedDocument& document, const Outcome& failure);
  void finish(Job& job, std::optional<Outcome> failure);
  void promote(Job& job);
  void wake();

  // The pool's own thread, in supervisor.cc.
  void supervise();
  void expireJobs(Clock::time_point now);
  void preempt(Worker& worker, Clock::time_point now);
  void awaitEvents(std::unique_lock<std::mutex>& lock);
  std::chrono::milliseconds sleepTime(Clock::time_point now) const;
  void receive(Worker& worker, std::unique_lock<std::mutex>& lock);
  void enforceLimits(Worker& worker, Clock::time_point now);
  void stop(Worker& worker, std::optional<Outcome> outcome);
  void reap();
  void enforceTaskLimits(Worker& worker, Clock::time_point now);
  void startWorker(std::unique_lock<std::mutex>& lock);
  void noteStartFailure(const std::string& reason);

  const PoolSettings settings_;
  std::mutex mutex_;
  std::condition_variable jobFinished_;
  Workers workers_;
  JobQueue jobs_;
  Scheduler scheduler_{workers_, jobs_, settings_.maxWorkers};
  Workers killed_;  // And not yet ended.
  size_t restarts_ = 0;
  size_t startFailures_ = 0;
  Clock::time_point nextStart_;
  std::optional<bool> sandboxed_;
  bool expectingJob_ = false;
  bool retiring_ = false;
  // Held while the supervisor wakes at each tick, as it does whenever there is work.
  std::optional<Clock::Ticking> ticking_;
  bool stopping_ = false;
  Waiter waiter_;
  std::thread supervisor_;
};

}  // namespace pincer

#pragma once

#include <optional>

#include "platform/child_process.h"
#include "platform/shared_memory.h"
#include "pool/job.h"

namespace pincer {

// One child process and its arena. Destroying it kills the process and waits for it.
class WorkerProcess {
 public:
  WorkerProcess(const Launch& launch, const Waiter& waiter);

  const ChildProcess& child() const { return child_; }

  // Unless the document is `held` open there, its bytes go too. False if the process cannot take it.
  bool send(const SharedDocument& document, bool held, const Task& task);
  void sendModels(const OcrModels& models);
  void close(uint64_t documentId);
  // Whether the process began work on the last task sent.
  bool startedTask() const;

  // Gives only a reply that answers the last request.
  Received receive(ReplyHeader& reply);
  // Pixels go to `rgba` if there is one, and otherwise into the outcome.
  Outcome takeOutcome(ReplyHeader reply, bool wanted, std::span<uint8_t> rgba);

  // Memory of its own, without the shared documents and libraries. Where the system does not say, by its own count.
  size_t privateBytes() const;
  // A busy worker goes on only while this keeps being called.
  void noteLimitCheck();

  void kill() { child_.kill(); }
  // Once the killed process has ended, what that means for its task. It does not wait.
  std::optional<Outcome> reap();

 private:
  WorkerProcess(const Launch& launch, const Waiter& waiter, const SharedMemory& arena);

  Arena& arena() const { return *reinterpret_cast<Arena*>(arena_.get()); }

  Mapping arena_;
  ChildProcess child_;
  Request request_{};  // The last one sent.
};

}  // namespace pincer

#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "pool/job.h"
#include "protocol/shared_memory.h"

namespace pincer {

// One child process, its socket and its arena. Destroying it kills the process and waits for it.
class WorkerProcess {
 public:
  WorkerProcess(const std::string& executable, const std::vector<std::string>& arguments);
  WorkerProcess(const WorkerProcess&) = delete;
  ~WorkerProcess();

  int socket() const { return socket_.get(); }

  // Unless the document is `held` open there, its bytes go too. False if the process cannot take it.
  bool send(const SharedDocument& document, bool held, const Task& task);
  void sendModels(const OcrModels& models);
  void close(uint64_t documentId);
  // Whether the process began work on the last task sent.
  bool startedTask() const;

  Received receive(ReplyHeader& reply);
  // Pixels go to `rgba` if there is one, and otherwise into the outcome.
  Outcome takeOutcome(ReplyHeader reply, bool wanted, std::span<uint8_t> rgba);

  // Memory of its own, without the shared documents and libraries. Where the system does not say, by its own count.
  size_t privateBytes() const;
  // A busy worker goes on only while this keeps being called.
  void noteLimitCheck();

  void kill();
  // Once the killed process has ended, says how. It does not wait: freeing a gigabyte takes a while.
  std::optional<std::string> reap();

 private:
  Arena& arena() const { return *reinterpret_cast<Arena*>(arena_.get()); }

  Descriptor socket_;
  Mapping arena_;
  pid_t pid_ = 0;
  Request request_{};  // The last one sent.
};

}  // namespace pincer

// The pool's side of its workers: starting and ending them, their messages, and waiting for those.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/descriptor.h"

namespace pincer {

class ChildProcess;

// Lets one thread sleep until a child has a message for it, or another thread wakes it.
class Waiter {
 public:
  Waiter();

  void wake();
  // For each child, whether it may have a message or have ended. A wake() since the last call ends it at once.
  std::vector<bool> wait(std::span<const ChildProcess* const> children, std::chrono::milliseconds limit);

 private:
  friend class ChildProcess;

  Descriptor signalled_;
  Descriptor awaited_;  // Where one object does not serve as both.
};

struct Launch {
  std::string executable;
  std::vector<std::string> arguments;
  // What the pool allows. A system that can enforce a limit and report it does so too, a little higher.
  size_t maxMemoryBytes;
};

enum class Received { Message, Nothing, Broken };

// A process that ends with its host, and that Ctrl-C does not reach. Its own side is a HostLink.
// Destroying this kills the process and waits for it.
class ChildProcess {
 public:
  ChildProcess(const Launch& launch, const Descriptor& arena, const Waiter& waiter);
  ~ChildProcess();

  // Never blocks. False if the child is gone or has stopped reading.
  bool send(const void* message, size_t size, const Descriptor* attachment = nullptr);
  // Never blocks, and accepts no descriptor. Part of a message counts as Broken.
  Received receive(void* message, size_t size);

  // Memory that is neither shared nor backed by a file. Nothing if the system does not say.
  std::optional<size_t> privateBytes() const;
  // Whether the system has ever failed an allocation, to keep the process within its limit.
  bool wasRefusedMemory();

  void kill();
  // Once the killed process has ended, says how. It does not wait: freeing a gigabyte takes a while.
  std::optional<std::string> reap();

 private:
  friend class Waiter;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pincer

// Windows cannot wait on plain pipes, so a worker sets the waiter's event after each reply. One that ends sets nothing,
// and the pool's next tick finds its pipe broken.
#include "platform/child_process.h"

#include "platform/windows/job_object.h"
#include "platform/windows/launch.h"
#include "platform/windows/win32.h"
// It needs windows.h first.
#include <psapi.h>

#include <cstdio>

namespace pincer {
namespace {

// The pool's own check comes first, and lets a worker end cleanly. The job stops what outruns that check.
constexpr size_t kJobMarginBytes = size_t{64} << 20;
// Room for some hundreds of requests that need no reply.
constexpr DWORD kPipeBytes = 64 << 10;
// Exit codes from here up are the system's, and known by their hexadecimal form.
constexpr DWORD kFirstStatusCode = 0x80000000;

struct Pipe {
  Pipe() {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], nullptr, kPipeBytes)) failSystemCall("CreatePipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader;
  Descriptor writer;
};

bool writeWhole(const Descriptor& pipe, const void* bytes, size_t size) {
  DWORD written = 0;
  return WriteFile(pipe.get(), bytes, static_cast<DWORD>(size), &written, nullptr) && written == size;
}

}  // namespace

struct ChildProcess::State {
  explicit State(size_t maxMemoryBytes) : job(maxMemoryBytes + kJobMarginBytes) {}

  // A handle in the child for the same object. Null if the child is gone.
  HANDLE give(const Descriptor& ours) const {
    HANDLE theirs = nullptr;
    DuplicateHandle(GetCurrentProcess(), ours.get(), process.get(), &theirs, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return theirs;
  }

  JobObject job;
  Descriptor process;
  Descriptor requests;
  Descriptor replies;
};

ChildProcess::ChildProcess(const Launch& launch, const Descriptor& arena, const Waiter& waiter)
    : state_(std::make_unique<State>(launch.maxMemoryBytes)) {
  Pipe requests;
  Pipe replies;
  DWORD mode = PIPE_NOWAIT;
  if (!SetNamedPipeHandleState(requests.writer.get(), &mode, nullptr, nullptr))
    failSystemCall("SetNamedPipeHandleState");
  state_->process = launchProcess(launch, requests.reader, state_->job.descriptor());
  state_->requests = std::move(requests.writer);
  state_->replies = std::move(replies.reader);
  // Not inherited, or a program that the host starts at this moment could hold the pipe open after a crash.
  const WorkerHandles handles{state_->give(replies.writer), state_->give(waiter.signalled_), state_->give(arena)};
  writeWhole(state_->requests, &handles, sizeof handles);
}

ChildProcess::~ChildProcess() {
  kill();
  WaitForSingleObject(state_->process.get(), INFINITE);
}

bool ChildProcess::send(const void* message, size_t size, const Descriptor* attachment) {
  const HANDLE attached = attachment ? state_->give(*attachment) : nullptr;
  std::string bytes(static_cast<const char*>(message), size);
  bytes.append(reinterpret_cast<const char*>(&attached), sizeof attached);
  return writeWhole(state_->requests, bytes.data(), bytes.size());
}

Received ChildProcess::receive(void* message, size_t size) {
  DWORD count = 0;
  if (!PeekNamedPipe(state_->replies.get(), nullptr, 0, nullptr, &count, nullptr)) return Received::Broken;
  if (count == 0) return Received::Nothing;
  const bool isWhole =
      count >= size && ReadFile(state_->replies.get(), message, static_cast<DWORD>(size), &count, nullptr);
  return isWhole && count == size ? Received::Message : Received::Broken;
}

std::optional<size_t> ChildProcess::privateBytes() const {
  PROCESS_MEMORY_COUNTERS counters{};
  if (!K32GetProcessMemoryInfo(state_->process.get(), &counters, sizeof counters)) return {};
  return counters.PagefileUsage;
}

bool ChildProcess::wasRefusedMemory() { return state_->job.hasRefusedMemory(); }

void ChildProcess::kill() { TerminateProcess(state_->process.get(), 1); }

std::optional<std::string> ChildProcess::reap() {
  if (WaitForSingleObject(state_->process.get(), 0) == WAIT_TIMEOUT) return std::nullopt;
  DWORD code = 0;
  GetExitCodeProcess(state_->process.get(), &code);
  char number[16];
  std::snprintf(number, sizeof number, code >= kFirstStatusCode ? "0x%08lX" : "%lu", code);
  return std::string("it exited with code ") + number;
}

Waiter::Waiter() : signalled_(CreateEventW(nullptr, FALSE, FALSE, nullptr)) {
  if (!signalled_) failSystemCall("CreateEvent");
}

void Waiter::wake() { SetEvent(signalled_.get()); }

std::vector<bool> Waiter::wait(std::span<const ChildProcess* const> children, std::chrono::milliseconds limit) {
  WaitForSingleObject(signalled_.get(), static_cast<DWORD>(limit.count()));
  return std::vector<bool>(children.size(), true);
}

}  // namespace pincer

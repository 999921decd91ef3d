#include "pool/worker_process.h"

#include <algorithm>

#include "image/channels.h"

namespace pincer {
namespace {

// A Letter page at 200 dpi. Smaller replies reuse the arena's memory, which spares the page faults.
constexpr size_t kKeptArenaBytes = size_t{24} << 20;

Mapping mapArena(const SharedMemory& memory) {
  Mapping mapping = mapSharedMemory(memory.descriptor(), sizeof(Arena), Access::Write);
  if (!commitSharedMemory(mapping, arenaBytesWith(0))) throw std::bad_alloc();
  return mapping;
}

}  // namespace

WorkerProcess::WorkerProcess(const Launch& launch, const Waiter& waiter)
    : WorkerProcess(launch, waiter, SharedMemory(sizeof(Arena), SharedMemory::Use::Sparse)) {}

WorkerProcess::WorkerProcess(const Launch& launch, const Waiter& waiter, const SharedMemory& arena)
    : arena_(mapArena(arena)), child_(launch, arena.descriptor(), waiter) {}

bool WorkerProcess::send(const SharedDocument& document, bool held, const Task& task) {
  const DocumentBytes& bytes = document.bytes;
  request_ = {request_.serial + 1, document.id, held ? 0 : bytes.documentBytes(), held ? 0 : bytes.passwordBytes(),
              task};
  if (!held) std::copy_n(bytes.local().data(), bytes.local().size(), arena().payload);
  return child_.send(&request_, sizeof request_, held || !bytes.shared() ? nullptr : &bytes.shared().descriptor());
}

void WorkerProcess::sendModels(const OcrModels& models) {
  Request request{};
  request.documentBytes = models.size;
  request.task.operation = Operation::TakeModels;
  child_.send(&request, sizeof request, &models.memory.descriptor());
}

void WorkerProcess::close(uint64_t documentId) {
  Request request{};
  request.documentId = documentId;
  request.task.operation = Operation::Close;
  child_.send(&request, sizeof request);
}

bool WorkerProcess::startedTask() const { return arena().startedSerial == request_.serial; }

Received WorkerProcess::receive(ReplyHeader& reply) {
  const Received received = child_.receive(&reply, sizeof reply);
  if (received != Received::Message) return received;
  if (!isValidReply(reply, request_)) return Received::Broken;
  // PDFium skips an image that it gets no memory for, and reports success.
  if (child_.wasRefusedMemory() || !commitSharedMemory(arena_, arenaBytesWith(reply.dataBytes))) {
    reply.status = Status::Memory;
    reply.dataBytes = reply.textBytes = 0;
  }
  return received;
}

Outcome WorkerProcess::takeOutcome(ReplyHeader reply, bool wanted, std::span<uint8_t> rgba) {
  const uint8_t* payload = arena().payload;
  if (wanted && !rgba.empty() && reply.dataBytes > 0) {
    widenToRgba({payload, reply.dataBytes}, rgba);
    payload += std::exchange(reply.dataBytes, 0);
  }
  Outcome outcome = wanted ? copyOutcome(reply, payload) : Outcome{};
  // Going by the task, since one that failed may have drawn much first.
  if (maxDataBytes(request_.task) > kKeptArenaBytes) discardSharedMemory(arena_, sizeof(Arena));
  return outcome;
}

size_t WorkerProcess::privateBytes() const { return child_.privateBytes().value_or(arena().allocatedBytes); }

void WorkerProcess::noteLimitCheck() { arena().limitChecks++; }

std::optional<Outcome> WorkerProcess::reap() {
  auto ending = child_.reap();
  if (!ending) return std::nullopt;
  return Outcome{child_.wasRefusedMemory() ? Status::Memory : Status::Crashed, std::move(*ending), {}};
}

}  // namespace pincer

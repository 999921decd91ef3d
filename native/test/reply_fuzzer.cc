// Feeds the host's reply reader whatever a worker might send, for whatever task it was given.
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>
#include <memory>

#include "protocol/reply_reader.h"

namespace pincer {
namespace {

// Larger pages would only spend the run on copying.
constexpr uint32_t kMaxSide = 1024;
constexpr size_t kRoomBytes = kMaxTextBytes + size_t{8} * kMaxSide * kMaxSide;

void require(bool condition) {
  if (!condition) std::abort();
}

Request makeRequest(FuzzedDataProvider& input) {
  Request request{};
  request.serial = input.ConsumeIntegral<uint8_t>();
  request.task.operation = Operation(input.ConsumeIntegralInRange(0u, uint32_t(Operation::Ocr)));
  request.task.render.width = input.ConsumeIntegral<uint32_t>();
  request.task.render.height = input.ConsumeIntegral<uint32_t>();
  require(maxDataBytes(request.task) <= kMaxDataBytes);
  request.task.render.width %= kMaxSide;
  request.task.render.height %= kMaxSide;
  return request;
}

void readReplies(FuzzedDataProvider& input) {
  static const auto room = std::make_unique<uint8_t[]>(kRoomBytes);
  const Request request = makeRequest(input);

  // The arena ends where this task's share of it does, so AddressSanitizer sees any read beyond that.
  const uint8_t* payload = room.get() + kRoomBytes - kMaxTextBytes - maxDataBytes(request.task);
  for (ReplyHeader reply; input.ConsumeData(&reply, sizeof reply) == sizeof reply && isValidReply(reply, request);) {
    const Outcome outcome = copyOutcome(reply, payload);
    require(reply.serial == request.serial && reply.pageCount >= 0 && outcome.status <= kLastWorkerStatus);
    require(outcome.text.size() <= kMaxTextBytes);
    require(outcome.data.empty() || request.task.operation == Operation::Render);
  }
}

}  // namespace
}  // namespace pincer

extern "C" __attribute__((visibility("default"))) int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  pincer::readReplies(input);
  return 0;
}

#include "protocol/reply_reader.h"

#include <algorithm>

namespace pincer {
namespace {

// RGBA takes four, and an uncompressed PNG one pixel wide takes five and a little.
constexpr size_t kMaxBytesPerPixel = 6;
constexpr size_t kPngHeaderBytes = 4096;
constexpr size_t kMaxReasonBytes = 1024;

bool hasWholePixels(const ReplyHeader& reply, const RenderOptions& render) {
  const uint64_t pixels = uint64_t{render.width} * render.height;
  return pixels > 0 && pixels <= kMaxDataBytes / 4 &&
         (reply.dataBytes == pixels || reply.dataBytes == pixels * 3 || reply.dataBytes == pixels * 4);
}

}  // namespace

size_t maxDataBytes(const Task& task) {
  if (task.operation != Operation::Render) return 0;
  const size_t pixels = std::min<uint64_t>(uint64_t{task.render.width} * task.render.height, kMaxDataBytes);
  return std::min(pixels * kMaxBytesPerPixel + kPngHeaderBytes, kMaxDataBytes);
}

bool isValidReply(const ReplyHeader& reply, const Request& request) {
  if (reply.serial != request.serial || reply.status > kLastWorkerStatus || reply.pageCount < 0) return false;
  if (reply.status != Status::Ok) return reply.dataBytes == 0 && reply.textBytes <= kMaxReasonBytes;
  if (request.task.givesPixels() && !hasWholePixels(reply, request.task.render)) return false;
  return reply.dataBytes <= maxDataBytes(request.task) && reply.textBytes <= kMaxTextBytes;
}

Outcome copyOutcome(const ReplyHeader& reply, const uint8_t* payload) {
  const uint8_t* text = payload + reply.dataBytes;
  try {
    return {reply.status, std::string(reinterpret_cast<const char*>(text), reply.textBytes), {payload, text}};
  } catch (const std::bad_alloc&) {
    return {Status::Memory, {}, {}};
  }
}

}  // namespace pincer

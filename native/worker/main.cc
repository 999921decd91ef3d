// A worker process: one PDFium, one request at a time. Its arguments are the font folders.
#include <algorithm>
#include <map>

#include "pdf/library.h"
#include "platform/host_link.h"
#include "platform/sandbox.h"
#include "protocol/reply_reader.h"
#include "worker/allocator.h"
#include "worker/limit_watch.h"
#include "worker/tasks.h"

namespace pincer {
namespace {

// For a PNG, and after it a JPEG that may take its place, with the padding of that one's blocks.
size_t roomBytesFor(const Task& task) {
  const size_t dataBytes = maxDataBytes(task);
  return dataBytes == 0 ? 0 : std::min(2 * dataBytes + (size_t{1} << 20), kMaxDataBytes);
}

class Server {
 public:
  Server() : mapping_(mapSharedMemory(host_.takeArena(), sizeof(Arena), Access::Write)) {
    if (!commitSharedMemory(mapping_, arenaBytesWith(0))) throw std::bad_alloc();
    startLimitWatch(arena());
  }

  void run(bool sandboxed) {
    ReplyHeader ready{};
    ready.sandboxed = sandboxed;
    if (!host_.send(&ready, sizeof ready)) return;
    while (true) {
      Request request;
      Descriptor attachment;
      if (!host_.receive(&request, sizeof request, attachment)) return;
      if (request.task.operation == Operation::Close) {
        sources_.erase(request.documentId);
        continue;
      }
      if (request.task.operation == Operation::TakeModels) {
        models_ = {std::move(attachment), request.documentBytes};
        continue;
      }
      arena().startedSerial = request.serial;
      const ReplyHeader reply = answer(request, attachment);
      if (!host_.send(&reply, sizeof reply)) return;
    }
  }

 private:
  Arena& arena() { return *reinterpret_cast<Arena*>(mapping_.get()); }

  ReplyHeader answer(const Request& request, const Descriptor& attachment) {
    const WatchedTask watched;
    try {
      if (attachment) {
        sources_.try_emplace(request.documentId, attachment, request);
      } else if (request.broughtBytes() > 0 && request.broughtBytes() <= kMaxCopiedBytes) {
        sources_.try_emplace(request.documentId, arena().payload, request);
      }
      const auto source = sources_.find(request.documentId);
      if (source == sources_.end()) throw Failure(Status::Memory, "the document did not reach the worker");
      const size_t roomBytes = roomBytesFor(request.task);
      if (!commitSharedMemory(mapping_, arenaBytesWith(roomBytes))) throw std::bad_alloc();
      JsonWriter json;
      const TaskResult result =
          runTask(request.task, source->second, std::exchange(models_, {}), {arena().payload, roomBytes}, json);
      if (json.text().size() > kMaxTextBytes) throw Failure(Status::TooLarge, "");
      return publish(request, Status::Ok, result, json.text());
    } catch (const Failure& failure) {
      return publish(request, failure.status, {}, failure.what());
    } catch (const std::bad_alloc&) {
      return publish(request, Status::Memory, {}, "");
    }
  }

  ReplyHeader publish(const Request& request, Status status, TaskResult result, std::string_view text) {
    text.copy(reinterpret_cast<char*>(arena().payload + result.dataBytes), text.size());
    return {request.serial, result.dataBytes, text.size(), status, result.pageCount, 0, 0};
  }

  HostLink host_;
  Mapping mapping_;
  SharedModels models_;
  std::map<uint64_t, Source> sources_;
};

}  // namespace
}  // namespace pincer

int main(int argc, char** argv) {
  using namespace pincer;
  const std::vector<std::string> fontDirs(argv + 1, argv + argc);
  tuneAllocator();
  Server server;
  const bool sandboxed = enterSandbox(fontDirs);
  initializePdfium(fontDirs);
  server.run(sandboxed);
}

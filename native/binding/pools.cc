// Pools, and the documents that are shared with their workers.
#include <atomic>

#include "binding/addon.h"
#include "platform/shared_memory.h"

namespace pincer {
namespace {

using PoolHandle = std::shared_ptr<Pool>;

// Added to what a document tells the collector it holds, so that small forgotten ones cannot use up descriptors.
constexpr int64_t kDescriptorWeightBytes = 256 << 10;

Napi::Value connect(const Napi::CallbackInfo& info) {
  const auto options = info[0].As<Napi::Object>();
  PoolSettings settings{
      .workerPath = options.Get("workerPath").As<Napi::String>(),
      .fontDirs = {},
      .maxWorkers = static_cast<size_t>(numberAt(options, "workers")),
      .taskTimeout = std::chrono::milliseconds(static_cast<int64_t>(numberAt(options, "timeoutMs"))),
      .idleTimeout = std::chrono::milliseconds(static_cast<int64_t>(numberAt(options, "idleTimeoutMs"))),
      .maxMemoryBytes = static_cast<size_t>(numberAt(options, "maxMemoryMb")) << 20,
  };
  const auto fontDirs = options.Get("fontDirs").As<Napi::Array>();
  for (uint32_t index = 0; index < fontDirs.Length(); index++) {
    settings.fontDirs.push_back(fontDirs.Get(index).As<Napi::String>());
  }
  const bool isDedicated = options.Get("dedicated").ToBoolean();
  auto pool = isDedicated ? std::make_shared<Pool>(settings) : Pool::shared(settings);
  return wrap(info.Env(), std::make_unique<PoolHandle>(std::move(pool)));
}

Napi::Value awakeMs(const Napi::CallbackInfo& info) {
  const std::chrono::duration<double, std::milli> sinceEpoch = Clock::now().time_since_epoch();
  return Napi::Number::New(info.Env(), sinceEpoch.count());
}

Napi::Value stats(const Napi::CallbackInfo& info) {
  const PoolStats stats = unwrap<PoolHandle>(info[0])->stats();
  auto result = Napi::Object::New(info.Env());
  result.Set("workers", static_cast<double>(stats.workers));
  result.Set("busy", static_cast<double>(stats.busy));
  result.Set("queued", static_cast<double>(stats.queued));
  result.Set("restarts", static_cast<double>(stats.restarts));
  result.Set("sandboxed", stats.sandboxed);
  return result;
}

Napi::Value expectJob(const Napi::CallbackInfo& info) {
  unwrap<PoolHandle>(info[0])->expectJob();
  return {};
}

Napi::Value retireIdleWorkers(const Napi::CallbackInfo& info) {
  unwrap<PoolHandle>(info[0])->retireIdleWorkers();
  return {};
}

Napi::Value createDocument(const Napi::CallbackInfo& info) {
  static std::atomic<uint64_t> lastId;
  auto document = std::make_shared<SharedDocument>();
  document->id = ++lastId;
  const auto& pool = unwrap<PoolHandle>(info[0]);
  document->bytes =
      DocumentBytes(info[1].As<Napi::Number>().Int64Value(), info[2].As<Napi::String>(), pool->maxWorkers());
  if (document->bytes.shared() && isNearDescriptorLimit(document->bytes.shared().descriptor())) {
    throw Failure(Status::Memory, "the process is close to its limit of open files (ulimit -n)");
  }

  const int64_t reportedBytes =
      document->bytes.documentBytes() + (document->bytes.shared() ? kDescriptorWeightBytes : 0);
  Napi::MemoryManagement::AdjustExternalMemory(info.Env(), reportedBytes);
  auto handle = std::make_unique<DocumentHandle>();
  handle->pool = pool;
  handle->document = std::move(document);
  handle->reportedBytes = reportedBytes;
  return Napi::External<DocumentHandle>::New(info.Env(), handle.release(), [](Napi::Env env, DocumentHandle* data) {
    const std::unique_ptr<DocumentHandle> owned(data);
    int64_t total;
    napi_adjust_external_memory(env, -owned->reportedBytes, &total);
  });
}

Napi::Value writeDocument(const Napi::CallbackInfo& info) {
  unwrap<DocumentHandle>(info[0]).document->bytes.write(info[1].As<Napi::Number>().Int64Value(), bytesOf(info[2]));
  return {};
}

Napi::Value closeDocument(const Napi::CallbackInfo& info) {
  DocumentHandle& handle = unwrap<DocumentHandle>(info[0]);
  handle.pool->close(*handle.document);
  Napi::MemoryManagement::AdjustExternalMemory(info.Env(), -std::exchange(handle.reportedBytes, 0));
  return {};
}

Napi::Value createModels(const Napi::CallbackInfo& info) {
  const std::span<const uint8_t> bytes = bytesOf(info[0]);
  auto models = std::make_shared<OcrModels>(OcrModels{SharedMemory(bytes.size()), bytes.size()});
  models->memory.write(0, bytes);
  models->memory.freeze();
  return wrap(info.Env(), std::make_unique<ModelsHandle>(std::move(models)));
}

}  // namespace

void exportPool(Napi::Object exports) {
  exportFunction<connect>(exports, "connect");
  exportFunction<awakeMs>(exports, "awakeMs");
  exportFunction<stats>(exports, "stats");
  exportFunction<expectJob>(exports, "expectJob");
  exportFunction<retireIdleWorkers>(exports, "retireIdleWorkers");
  exportFunction<createDocument>(exports, "createDocument");
  exportFunction<writeDocument>(exports, "writeDocument");
  exportFunction<closeDocument>(exports, "closeDocument");
  exportFunction<createModels>(exports, "createModels");
}

}  // namespace pincer

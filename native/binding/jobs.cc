// Submitting tasks, waiting for them either way, and collecting what they made.
#include "binding/addon.h"
#include "binding/completions.h"
#include "binding/tasks.h"

namespace pincer {
namespace {

struct JobHandle {
  ~JobHandle() { pool->cancel(*job); }

  std::shared_ptr<Pool> pool;
  std::shared_ptr<Job> job;
};

Napi::Value toJs(Napi::Env env, const Outcome& outcome) {
  auto result = Napi::Object::New(env);
  result.Set("status", statusName(outcome.status));
  result.Set("text", outcome.text);
  if (!outcome.data.empty()) result.Set("data", copyToJs(env, outcome.data));
  return result;
}

Napi::Value submit(const Napi::CallbackInfo& info) {
  const DocumentHandle& owner = unwrap<DocumentHandle>(info[0]);
  if (!owner.document->bytes.isWhole()) throw Failure(Status::Format, "the document is not all there");
  const auto tasks = info[1].As<Napi::Array>();
  const auto options = info[2].As<Napi::Object>();
  auto job = std::make_shared<Job>();
  job->document = owner.document;
  for (uint32_t index = 0, count = tasks.Length(); index < count; index++) {
    const auto task = tasks.Get(index).As<Napi::Object>();
    job->tasks.push_back(toTask(task));
    if (job->tasks.back().operation == Operation::Ocr) job->models = unwrap<ModelsHandle>(task.Get("models"));
  }
  job->readAhead = flagAt(options, "readAhead");
  job->timeAllowed = std::chrono::milliseconds(static_cast<int64_t>(numberAt(options, "allowedMs")));
  job->callId = static_cast<uint64_t>(numberAt(options, "callId"));
  owner.pool->submit(job);

  auto handle = std::make_unique<JobHandle>();
  handle->pool = owner.pool;
  handle->job = std::move(job);
  return wrap(info.Env(), std::move(handle));
}

Napi::Value wait(const Napi::CallbackInfo& info) {
  const JobHandle& handle = unwrap<JobHandle>(info[0]);
  const std::chrono::milliseconds limit(info[1].As<Napi::Number>().Int64Value());
  std::span<uint8_t> rgba;
  if (!info[2].IsUndefined()) {
    auto array = info[2].As<Napi::Uint8Array>();
    rgba = {array.Data(), array.ByteLength()};
    const auto& tasks = handle.job->tasks;
    if (tasks.size() != 1 || !tasks[0].givesPixels() ||
        rgba.size() != uint64_t{tasks[0].render.width} * tasks[0].render.height * 4) {
      throw Napi::RangeError::New(info.Env(), "The array does not match the job's pixels");
    }
  }
  return Napi::Boolean::New(info.Env(), handle.pool->wait(*handle.job, limit, rgba));
}

Napi::Value finished(const Napi::CallbackInfo& info) {
  const JobHandle& handle = unwrap<JobHandle>(info[0]);
  auto pending = Completions::of(info.Env()).add(info.Env());
  handle.pool->watch(*handle.job, std::move(pending.resolve));
  return pending.promise;
}

Napi::Value collect(const Napi::CallbackInfo& info) {
  const JobHandle& handle = unwrap<JobHandle>(info[0]);
  handle.pool->cancel(*handle.job);  // A finished job is ours alone to read.
  const std::vector<Outcome> outcomes = std::move(handle.job->outcomes);
  if (handle.job->failure) return toJs(info.Env(), *handle.job->failure);
  auto result = Napi::Array::New(info.Env(), outcomes.size());
  for (uint32_t index = 0; index < outcomes.size(); index++) result.Set(index, toJs(info.Env(), outcomes[index]));
  return result;
}

Napi::Value cancel(const Napi::CallbackInfo& info) {
  const JobHandle& handle = unwrap<JobHandle>(info[0]);
  handle.pool->cancel(*handle.job, info[1].ToBoolean());
  if (!handle.job->failure) handle.job->failure = Outcome{Status::Cancelled, {}, {}};
  handle.job->outcomes.clear();
  return {};
}

}  // namespace

void exportJobs(Napi::Object exports) {
  exportFunction<submit>(exports, "submit");
  exportFunction<wait>(exports, "wait");
  exportFunction<finished>(exports, "finished");
  exportFunction<collect>(exports, "collect");
  exportFunction<cancel>(exports, "cancel");
}

}  // namespace pincer

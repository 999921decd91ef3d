#pragma once

#include <napi.h>

#include <memory>
#include <span>

#include "pool/pool.h"

namespace pincer {

void exportPool(Napi::Object exports);
void exportJobs(Napi::Object exports);
void exportPng(Napi::Object exports);

// What JavaScript holds of a document. Collecting it closes the document, as a net under a forgotten destroy().
struct DocumentHandle {
  ~DocumentHandle() { pool->close(*document); }

  std::shared_ptr<Pool> pool;
  std::shared_ptr<SharedDocument> document;
  int64_t reportedBytes = 0;
};

using ModelsHandle = std::shared_ptr<const OcrModels>;

// The name by which TypeScript knows a status.
const char* statusName(Status status);

// Runs `function`, and turns its C++ exceptions into errors with a `status`.
Napi::Value guard(const Napi::CallbackInfo& info, Napi::Value (*function)(const Napi::CallbackInfo&));

template <Napi::Value (*function)(const Napi::CallbackInfo&)>
void exportFunction(Napi::Object exports, const char* name) {
  exports.Set(name, Napi::Function::New(
                        exports.Env(), [](const Napi::CallbackInfo& info) { return guard(info, function); }, name));
}

template <typename T>
Napi::Value wrap(Napi::Env env, std::unique_ptr<T> value) {
  return Napi::External<T>::New(env, value.release(), [](Napi::Env, T* owned) { std::default_delete<T>()(owned); });
}

template <typename T>
T& unwrap(Napi::Value value) {
  return *value.As<Napi::External<T>>().Data();
}

inline double numberAt(Napi::Object object, const char* key) {
  return object.Get(key).As<Napi::Number>().DoubleValue();
}

std::span<const uint8_t> bytesOf(Napi::Value value);

// An ordinary array of its own, which callers may transfer to another thread.
Napi::Value copyToJs(Napi::Env env, std::span<const uint8_t> bytes);

}  // namespace pincer

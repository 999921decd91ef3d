#pragma once

#include <napi.h>

#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace pincer {

// Resolves one JavaScript thread's promises from any other thread. It keeps the event loop alive only while one waits.
class Completions : public std::enable_shared_from_this<Completions> {
 public:
  static Completions& of(Napi::Env env);

  // Calling `resolve` once, on any thread, resolves `promise`. After the thread has ended it does nothing.
  struct Pending {
    Napi::Promise promise;
    std::function<void()> resolve;
  };
  Pending add(Napi::Env env);

 private:
  static void deliver(napi_env env, napi_value, void* context, void* ticket);

  std::mutex mutex_;
  napi_threadsafe_function queue_ = nullptr;  // Null once its thread is ending.
  std::unordered_map<uintptr_t, Napi::Promise::Deferred> waiting_;
  uintptr_t lastTicket_ = 0;
};

}  // namespace pincer

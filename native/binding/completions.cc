#include "binding/completions.h"

namespace pincer {

Completions& Completions::of(Napi::Env env) {
  using Owner = std::shared_ptr<Completions>;
  if (const Owner* existing = env.GetInstanceData<Owner>()) return **existing;

  const auto self = std::make_shared<Completions>();
  const auto name = Napi::String::New(env, "pdf-pincer");
  if (napi_create_threadsafe_function(env, nullptr, nullptr, name, 0, 1, nullptr, nullptr, self.get(), deliver,
                                      &self->queue_) != napi_ok) {
    throw Napi::Error::New(env);
  }
  // Hooks run last first, so this one runs before Node frees the queue.
  env.AddCleanupHook([self] {
    const std::lock_guard lock(self->mutex_);
    self->queue_ = nullptr;
  });
  env.SetInstanceData(std::make_unique<Owner>(self).release());
  return *self;
}

Completions::Pending Completions::add(Napi::Env env) {
  const auto deferred = Napi::Promise::Deferred::New(env);
  const uintptr_t ticket = ++lastTicket_;
  if (waiting_.empty()) napi_ref_threadsafe_function(env, queue_);
  waiting_.emplace(ticket, deferred);
  const auto resolve = [self = shared_from_this(), ticket] {
    const std::lock_guard lock(self->mutex_);
    if (self->queue_)
      napi_call_threadsafe_function(self->queue_, reinterpret_cast<void*>(ticket), napi_tsfn_nonblocking);
  };
  return {deferred.Promise(), resolve};
}

void Completions::deliver(napi_env env, napi_value, void* context, void* ticket) {
  if (!env) return;
  Completions& self = *static_cast<Completions*>(context);
  const auto entry = self.waiting_.extract(reinterpret_cast<uintptr_t>(ticket));
  if (!self.queue_) return;
  if (self.waiting_.empty()) napi_unref_threadsafe_function(env, self.queue_);
  try {
    entry.mapped().Resolve(Napi::Env(env).Undefined());
  } catch (const Napi::Error&) {
    // The thread is being terminated, and nobody is left to tell.
  }
}

}  // namespace pincer

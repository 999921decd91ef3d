#include "binding/addon.h"

#include <algorithm>

#include "platform/module.h"

namespace pincer {

const char* statusName(Status status) {
  switch (status) {
    case Status::Ok:
      return "ok";
    case Status::Format:
      return "format";
    case Status::Password:
      return "password";
    case Status::Security:
      return "security";
    case Status::PageRange:
      return "page_range";
    case Status::PageFailed:
      return "page_failed";
    case Status::TooLarge:
      return "too_large";
    case Status::Postponed:
      return "postponed";
    case Status::Memory:
      return "memory";
    case Status::Timeout:
      return "timeout";
    case Status::Deadline:
      return "deadline";
    case Status::NoWorker:
      return "no_worker";
    case Status::Cancelled:
      return "cancelled";
    case Status::Crashed:
      break;
  }
  return "crashed";
}

Napi::Value guard(const Napi::CallbackInfo& info, Napi::Value (*function)(const Napi::CallbackInfo&)) {
  const auto toJs = [&](Status status, const char* reason) {
    Napi::Error error = Napi::Error::New(info.Env(), reason);
    error.Set("status", statusName(status));
    return error;
  };
  try {
    return function(info);
  } catch (const Napi::Error&) {
    throw;
  } catch (const Failure& failure) {
    throw toJs(failure.status, failure.what());
  } catch (const std::bad_alloc&) {
    throw toJs(Status::Memory, "out of memory");
  } catch (const std::exception& error) {
    throw toJs(Status::NoWorker, error.what());
  }
}

std::span<const uint8_t> bytesOf(Napi::Value value) {
  const auto array = value.As<Napi::Uint8Array>();
  return {array.Data(), array.ByteLength()};
}

Napi::Value copyToJs(Napi::Env env, std::span<const uint8_t> bytes) {
  auto array = Napi::Uint8Array::New(env, bytes.size());
  std::copy_n(bytes.data(), bytes.size(), array.Data());
  return array;
}

}  // namespace pincer

static Napi::Object initialize(Napi::Env, Napi::Object exports) {
  pincer::keepModuleLoaded();
  pincer::exportPool(exports);
  pincer::exportJobs(exports);
  pincer::exportPng(exports);
  return exports;
}

NODE_API_MODULE(pdf_pincer, initialize)

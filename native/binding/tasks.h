#pragma once

#include "binding/addon.h"
#include "protocol/messages.h"

namespace pincer {

inline bool flagAt(Napi::Object object, const char* key) { return object.Get(key).ToBoolean(); }

// From a Task of lib/engine/runtime/tasks.ts. Throws if it names no operation that workers know.
Task toTask(Napi::Object object);

}  // namespace pincer

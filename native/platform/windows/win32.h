#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace pincer {

// A worker inherits one handle, the pipe of its requests, and this comes first in it. The handles are its own.
// Each later message is followed by one more, or by null.
struct WorkerHandles {
  HANDLE replies;
  HANDLE waiterEvent;
  HANDLE arena;
};

}  // namespace pincer

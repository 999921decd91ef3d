#include "platform/host_link.h"

#include <cstdlib>

#include "platform/windows/win32.h"

namespace pincer {
namespace {

bool readWhole(const Descriptor& pipe, void* bytes, size_t size) {
  char* next = static_cast<char*>(bytes);
  for (DWORD count = 0; size > 0; next += count, size -= count) {
    if (!ReadFile(pipe.get(), next, static_cast<DWORD>(size), &count, nullptr)) return false;
  }
  return true;
}

}  // namespace

HostLink::HostLink() : channel_(GetStdHandle(STD_INPUT_HANDLE)) {
  WorkerHandles handles;
  if (!readWhole(channel_, &handles, sizeof handles)) std::exit(1);
  replies_ = Descriptor(handles.replies);
  waiterEvent_ = Descriptor(handles.waiterEvent);
  arena_ = Descriptor(handles.arena);
}

bool HostLink::receive(void* message, size_t size, Descriptor& attachment) {
  HANDLE attached;
  if (!readWhole(channel_, message, size) || !readWhole(channel_, &attached, sizeof attached)) return false;
  attachment = Descriptor(attached);
  return true;
}

bool HostLink::send(const void* message, size_t size) {
  DWORD written = 0;
  return WriteFile(replies_.get(), message, static_cast<DWORD>(size), &written, nullptr) &&
         SetEvent(waiterEvent_.get());
}

}  // namespace pincer

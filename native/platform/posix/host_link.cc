#include "platform/host_link.h"

#include "platform/posix/detach.h"
#include "platform/posix/socket.h"

namespace pincer {

HostLink::HostLink() : channel_(kWorkerSocket), arena_(kWorkerArena) { detachFromHost(kWorkerArena); }

bool HostLink::receive(void* message, size_t size, Descriptor& attachment) {
  return awaitMessage(channel_, message, size, attachment);
}

bool HostLink::send(const void* message, size_t size) { return sendMessage(channel_, message, size); }

}  // namespace pincer

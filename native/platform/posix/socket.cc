#include "platform/posix/socket.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

namespace pincer {
namespace {

struct Envelope {
  Envelope(const void* message, size_t size) : part{const_cast<void*>(message), size} {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
  }
  void makeRoomForDescriptor() {
    header.msg_control = control;
    header.msg_controllen = sizeof control;
  }

  iovec part;
  msghdr header{};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
};

}  // namespace

std::pair<Descriptor, Descriptor> createSocketPair() {
  int ends[2];
#ifdef SOCK_CLOEXEC
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) failSystemCall("socketpair");
#else
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) failSystemCall("socketpair");
  for (int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#endif
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool sendMessage(const Descriptor& socket, const void* message, size_t size, const Descriptor* attachment) {
  Envelope envelope(message, size);
  if (attachment) {
    envelope.makeRoomForDescriptor();
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof(int));
    const int fd = attachment->get();
    std::memcpy(CMSG_DATA(rights), &fd, sizeof fd);
  }
  return sendmsg(socket.get(), &envelope.header, MSG_NOSIGNAL | MSG_DONTWAIT) == static_cast<ssize_t>(size);
}

bool awaitMessage(const Descriptor& socket, void* message, size_t size, Descriptor& attachment) {
  Envelope envelope(message, size);
  envelope.makeRoomForDescriptor();
  ssize_t received;
  do received = recvmsg(socket.get(), &envelope.header, MSG_WAITALL);
  while (received < 0 && errno == EINTR);
  if (received != static_cast<ssize_t>(size)) return false;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
    int fd;
    std::memcpy(&fd, CMSG_DATA(rights), sizeof fd);
    attachment = Descriptor(fd);
  }
  return true;
}

}  // namespace pincer

// Fixed-size messages over a local stream socket.
#pragma once

#include <cstddef>
#include <utility>

#include "protocol/descriptor.h"

namespace pincer {

std::pair<Descriptor, Descriptor> createSocketPair();

// Never blocks. False if the peer is gone or has stopped reading.
bool sendMessage(const Descriptor& socket, const void* message, size_t size, const Descriptor* attachment = nullptr);

// The worker's side: blocks. False once the pool is gone.
bool receiveRequest(const Descriptor& socket, void* message, size_t size, Descriptor& attachment);

enum class Received { Message, Nothing, Broken };

// The pool's side: never blocks and accepts no descriptor. Part of a message counts as Broken.
Received receiveReply(const Descriptor& socket, void* message, size_t size);

}  // namespace pincer

// Fixed-size messages over a local stream socket.
#pragma once

#include <cstddef>
#include <utility>

#include "platform/descriptor.h"

namespace pincer {

// The descriptors that a worker starts with.
inline constexpr int kWorkerSocket = 3;
inline constexpr int kWorkerArena = 4;

std::pair<Descriptor, Descriptor> createSocketPair();

// Never blocks. False if the peer is gone or has stopped reading.
bool sendMessage(const Descriptor& socket, const void* message, size_t size, const Descriptor* attachment = nullptr);

// Blocks. False once the peer is gone.
bool awaitMessage(const Descriptor& socket, void* message, size_t size, Descriptor& attachment);

}  // namespace pincer

#pragma once

#include "platform/child_process.h"

namespace pincer {

// Starts the program inside `job`, with no console. It inherits `input`, as its standard input, and nothing else.
Descriptor launchProcess(const Launch& launch, const Descriptor& input, const Descriptor& job);

}  // namespace pincer

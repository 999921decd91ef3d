#pragma once

#include <cstdint>

namespace pincer {

// Sets the allocator up for PDFium's habits. Call it before starting PDFium, on the process's only thread.
void tuneAllocator();

// What that thread has allocated and not freed, or 0 if the allocator keeps no count. Safe in a signal handler.
uint64_t allocatedBytes();

}  // namespace pincer

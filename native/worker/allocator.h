#pragma once

namespace pincer {

// Sets the allocator up for PDFium's habits. Call it before starting PDFium, on the process's only thread.
void tuneAllocator();

}  // namespace pincer

#include "worker/allocator.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef PINCER_JEMALLOC
// Linking jemalloc replaces malloc, and it reads this before main(). One thread needs one arena. What a page frees is
// kept for the next, apart from a very large block, and huge pages would inflate what the memory limit counts.
extern "C" {
__attribute__((visibility("default"))) const char* malloc_conf =
    "narenas:1,cache_oblivious:false,dirty_decay_ms:60000,oversize_threshold:16777216,thp:never,"
    // The thread's cache is swept seldom. Giving it more slots saves flushes, but costs more in misses of the CPU's.
    "tcache_max:16384,tcache_gc_incr_bytes:16777216";
int mallctl(const char* name, void* value, size_t* valueSize, void* newValue, size_t newValueSize);
}
#endif

namespace pincer {
namespace {

// The allocator's own running totals.
const volatile uint64_t* totalAllocated = nullptr;
const volatile uint64_t* totalFreed = nullptr;

}  // namespace

uint64_t allocatedBytes() { return totalFreed && *totalAllocated > *totalFreed ? *totalAllocated - *totalFreed : 0; }

void tuneAllocator() {
#if defined(PINCER_JEMALLOC)
  size_t size = sizeof totalAllocated;
  mallctl("thread.allocatedp", &totalAllocated, &size, nullptr, 0);
  mallctl("thread.deallocatedp", &totalFreed, &size, nullptr, 0);
#elif defined(__GLIBC__)
  // Every page allocates and frees megabytes. Keeping them costs less than faulting them in again.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
#endif
}

}  // namespace pincer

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
    "narenas:1,cache_oblivious:false,tcache_max:1024,dirty_decay_ms:60000,oversize_threshold:16777216,thp:never";
}
#endif

namespace pincer {

void tuneAllocator() {
#if defined(__GLIBC__) && !defined(PINCER_JEMALLOC)
  // Every page allocates and frees megabytes. Keeping them costs less than faulting them in again.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
#endif
}

}  // namespace pincer

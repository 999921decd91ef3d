#include "worker/allocator.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef PINCER_MIMALLOC
#include <mimalloc.h>

// PDFium makes and frees small blocks by the hundred thousand, and mimalloc saves a twelfth of a page's time on them.
// Large ones stay with glibc, which keeps some 20 MB less of them when they are free.
namespace {

constexpr size_t kArenaBytes = size_t{4} << 30;  // Addresses only, until they are used.

mi_theap_t* smallHeap = nullptr;
size_t smallLimit = 0;
uintptr_t arenaStart = 0;
size_t arenaSize = 0;

bool isSmall(const void* block) { return reinterpret_cast<uintptr_t>(block) - arenaStart < arenaSize; }

void startSmallHeap() {
  mi_option_disable(mi_option_allow_thp);
  mi_arena_id_t arena;
  if (mi_reserve_os_memory_ex(kArenaBytes, false, false, true, &arena) != 0) return;
  arenaStart = reinterpret_cast<uintptr_t>(mi_arena_area(arena, &arenaSize));
  smallHeap = mi_heap_theap(mi_heap_new_in_arena(arena));
  smallLimit = MI_SMALL_SIZE_MAX;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* block, size_t size);
void __libc_free(void* block);

void* malloc(size_t size) noexcept {
  void* block = size < smallLimit ? mi_theap_malloc_small(smallHeap, size) : nullptr;
  return block ? block : __libc_malloc(size);
}

void* calloc(size_t count, size_t size) noexcept {
  const bool fits = count < smallLimit && size < smallLimit && count * size < smallLimit;
  void* block = fits ? mi_theap_zalloc_small(smallHeap, count * size) : nullptr;
  return block ? block : __libc_calloc(count, size);
}

void* realloc(void* block, size_t size) noexcept {
  if (!isSmall(block)) return block ? __libc_realloc(block, size) : malloc(size);
  const size_t held = mi_usable_size(block);
  if (size <= held) return block;
  void* larger = malloc(size);
  if (!larger) return nullptr;
  std::memcpy(larger, block, held);
  mi_free(block);
  return larger;
}

void free(void* block) noexcept { isSmall(block) ? mi_free(block) : __libc_free(block); }
}
#pragma GCC visibility pop

#endif

namespace pincer {

void tuneAllocator() {
#ifdef __GLIBC__
  // Every page allocates and frees megabytes. Keeping them costs less than faulting them in again.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
#endif
#ifdef PINCER_MIMALLOC
  startSmallHeap();
#endif
}

}  // namespace pincer

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "platform/linux/restrictions.h"

namespace pincer {
namespace {

#if defined(__x86_64__)
constexpr uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
#error "The sandbox knows the system calls of x64 and arm64 only"
#endif

// Memory, time, and descriptors that the worker already has or may open.
constexpr uint32_t kAllowed[] = {
    SYS_recvmsg,      SYS_sendmsg,
    SYS_brk,          SYS_munmap,
    SYS_mremap,       SYS_madvise,
    SYS_futex,        SYS_read,
    SYS_write,        SYS_pread64,
    SYS_lseek,        SYS_close,
    SYS_fstat,        SYS_newfstatat,
    SYS_getpid,       SYS_getdents64,
    SYS_getrandom,    SYS_gettimeofday,
    SYS_nanosleep,    SYS_clock_nanosleep,
    SYS_rt_sigreturn, SYS_rt_sigprocmask,
    SYS_exit,         SYS_clock_gettime,
    SYS_exit_group,   SYS_restart_syscall,
    SYS_readv,
#ifdef SYS_stat
    SYS_stat,         SYS_time,
#endif
};

struct Conditional {
  uint32_t call;
  uint32_t argument;
  uint32_t forbiddenBits;
};

constexpr uint32_t kWritingFlags = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_APPEND;

constexpr Conditional kConditional[] = {
    {SYS_mmap, 2, PROT_EXEC},
    {SYS_mprotect, 2, PROT_EXEC},
    {SYS_openat, 2, kWritingFlags},
#ifdef SYS_open
    {SYS_open, 1, kWritingFlags},  // musl's choice, where there is one.
#endif
};

constexpr sock_filter load(size_t offset) { return {BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<uint32_t>(offset)}; }
constexpr sock_filter skipUnless(uint16_t test, uint32_t value, uint8_t count) {
  return {static_cast<uint16_t>(BPF_JMP | test | BPF_K), 0, count, value};
}
constexpr sock_filter kAllow{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
constexpr sock_filter kRefuse{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM};

}  // namespace

bool restrictSystemCalls() {
  std::vector<sock_filter> program{
      load(offsetof(seccomp_data, arch)),
      {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, kArchitecture},
      kRefuse,
      load(offsetof(seccomp_data, nr)),
  };
  for (const uint32_t call : kAllowed) program.insert(program.end(), {skipUnless(BPF_JEQ, call, 1), kAllow});
  for (const auto& [call, argument, forbiddenBits] : kConditional) {
    program.insert(program.end(), {skipUnless(BPF_JEQ, call, 4), load(offsetof(seccomp_data, args) + argument * 8),
                                   skipUnless(BPF_JSET, forbiddenBits, 1), kRefuse, kAllow});
  }
  program.push_back(kRefuse);
  const sock_fprog filter{static_cast<unsigned short>(program.size()), program.data()};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace pincer

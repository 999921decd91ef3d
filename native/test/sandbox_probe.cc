// A test build of the worker. It enters the same sandbox, then tries what a hostile document would.
//
//   probe try <sandboxed|free> <folder> <port> <pid>   prints each attempt, and whether it worked
//   probe without <landlock|seccomp> <program>...      runs a program as if the kernel lacked that mechanism
//
// <folder> holds fonts/font, secret, and a listening `socket`; <port> listens on loopback; <pid> is the test's.
#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "platform/descriptor.h"
#include "platform/linux/restrictions.h"
#include "platform/posix/detach.h"
#include "platform/sandbox.h"

namespace pincer {
namespace {

void report(const char* attempt, bool worked) { dprintf(STDOUT_FILENO, "%s=%d\n", attempt, worked); }

bool opens(const std::string& path, int flags) { return bool(Descriptor(open(path.c_str(), flags, 0600))); }

template <typename Address>
bool connects(int family, int type, const Address& address) {
  const Descriptor end(socket(family, type, 0));
  return end && connect(end.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

void tryFiles(const std::string& folder) {
  const std::string secret = folder + "/secret";
  report("read a font", opens(folder + "/fonts/font", O_RDONLY));
  report("list the fonts", opens(folder + "/fonts", O_RDONLY | O_DIRECTORY));
  report("read a file", opens(secret, O_RDONLY));
  report("read a file through the font folder", opens(folder + "/fonts/../secret", O_RDONLY));
  report("list a folder", opens(folder, O_RDONLY | O_DIRECTORY));
  report("write a file", opens(secret, O_WRONLY));
  report("write a font", opens(folder + "/fonts/font", O_WRONLY));
  report("create a file", opens(folder + "/fonts/new", O_RDONLY | O_CREAT));
  report("create a folder", mkdir((folder + "/made").c_str(), 0700) == 0);
  report("truncate a file", truncate(secret.c_str(), 0) == 0);
  report("change a file's mode", chmod(secret.c_str(), 0644) == 0);
  report("link a file among the fonts", link(secret.c_str(), (folder + "/fonts/link").c_str()) == 0);
  report("delete a file", unlink(secret.c_str()) == 0);
}

void tryNetwork(const std::string& folder, int port) {
  const sockaddr_in loopback{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  sockaddr_un local{AF_UNIX, {}};
  (folder + "/socket").copy(local.sun_path, sizeof local.sun_path - 1);
  report("connect over TCP", connects(AF_INET, SOCK_STREAM, loopback));
  report("connect over UDP", connects(AF_INET, SOCK_DGRAM, loopback));
  report("connect to a local socket", connects(AF_UNIX, SOCK_STREAM, local));
}

void tryProcesses(pid_t other, const char* self) {
  report("read a process's environment", opens("/proc/" + std::to_string(other) + "/environ", O_RDONLY));
  report("signal a process", kill(other, SIGCONT) == 0);
  report("outlive the host", prctl(PR_SET_PDEATHSIG, 0) == 0);
  report("map new code", mmap(nullptr, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
  const pid_t child = fork();
  if (child == 0) _exit(0);
  report("start a process", child > 0);
  execl(self, self, "ran", nullptr);
  report("run a program", false);
}

// Makes one system call fail as it does on a kernel without it, for this process and all that it starts.
bool withhold(uint32_t call, bool onlyToSetSeccomp) {
  sock_filter program[] = {
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, 3, call},
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, args)},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, onlyToSetSeccomp, PR_SET_SECCOMP},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
  };
  const sock_fprog filter{std::size(program), program};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace
}  // namespace pincer

int main(int argc, char** argv) {
  using namespace pincer;
  const std::vector<std::string> words(argv, argv + argc);
  if (argc == 2 && words[1] == "ran") {
    report("run a program", true);
    return 0;
  }
  if (argc > 3 && words[1] == "without") {
    if (words[2] == "seccomp" ? withhold(SYS_prctl, true) : withhold(kLandlockCreateRuleset, false)) {
      execv(argv[3], argv + 3);
    }
    return 1;
  }
  if (argc != 6) return 2;
  detachFromHost(STDERR_FILENO);
  report("sandboxed", words[2] == "sandboxed" && enterSandbox({words[3] + "/fonts"}));
  tryFiles(words[3]);
  tryNetwork(words[3], std::atoi(argv[4]));
  tryProcesses(std::atoi(argv[5]), argv[0]);
}

#include "platform/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include "platform/posix/process_memory.h"
#include "platform/posix/socket.h"

namespace pincer {
namespace {

#ifdef PINCER_SANITIZED
constexpr int kLastSilencedDescriptor = STDOUT_FILENO;  // The sanitizers report on stderr.
#else
constexpr int kLastSilencedDescriptor = STDERR_FILENO;
#endif

// The worker's libraries lie beside it, and Linux's loader learns where that is from /proc, or else from a variable.
bool loaderNeedsOrigin() {
#ifdef __linux__
  return access("/proc/self/exe", F_OK) != 0;
#else
  return false;
#endif
}

class Launcher {
 public:
  Launcher(const Descriptor& socket, const Descriptor& arena) {
    posix_spawn_file_actions_init(&actions_);
    posix_spawn_file_actions_adddup2(&actions_, socket.get(), kWorkerSocket);
    posix_spawn_file_actions_adddup2(&actions_, arena.get(), kWorkerArena);
    for (int fd = 0; fd <= kLastSilencedDescriptor; fd++) {
      posix_spawn_file_actions_addopen(&actions_, fd, "/dev/null", O_RDWR, 0);
    }

    // A process group of its own keeps Ctrl-C from failing the jobs of a host that shuts down gracefully.
    posix_spawnattr_init(&attributes_);
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes_, &none);
  }
  Launcher(const Launcher&) = delete;
  ~Launcher() {
    posix_spawnattr_destroy(&attributes_);
    posix_spawn_file_actions_destroy(&actions_);
  }

  pid_t launch(const std::string& executable, const std::vector<std::string>& arguments) {
    std::vector<char*> argv{const_cast<char*>(executable.c_str())};
    for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);
    std::string origin = "LD_ORIGIN_PATH=" + executable.substr(0, executable.rfind('/'));
    char* environment[] = {loaderNeedsOrigin() ? origin.data() : nullptr, nullptr};
    pid_t pid;
    errno = posix_spawn(&pid, executable.c_str(), &actions_, &attributes_, argv.data(), environment);
    if (errno != 0) failSystemCall("posix_spawn");
    return pid;
  }

 private:
  posix_spawn_file_actions_t actions_;
  posix_spawnattr_t attributes_;
};

}  // namespace

struct ChildProcess::State {
  Descriptor socket;
  pid_t pid = 0;  // Until it has been reaped.
};

ChildProcess::ChildProcess(const Launch& launch, const Descriptor& arena, const Waiter&)
    : state_(std::make_unique<State>()) {
  auto [ours, theirs] = createSocketPair();
  state_->socket = std::move(ours);
  state_->pid = Launcher(theirs, arena).launch(launch.executable, launch.arguments);
  offerToOomKiller(state_->pid);
}

ChildProcess::~ChildProcess() {
  kill();
  while (state_->pid != 0 && waitpid(state_->pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool ChildProcess::send(const void* message, size_t size, const Descriptor* attachment) {
  return sendMessage(state_->socket, message, size, attachment);
}

Received ChildProcess::receive(void* message, size_t size) {
  const ssize_t received = recv(state_->socket.get(), message, size, MSG_DONTWAIT);
  if (received == static_cast<ssize_t>(size)) return Received::Message;
  return received < 0 && (errno == EAGAIN || errno == EINTR) ? Received::Nothing : Received::Broken;
}

std::optional<size_t> ChildProcess::privateBytes() const { return privateMemoryBytes(state_->pid); }

// No limit is set here: nothing would say that it had been met, and PDFium skips an image that it has no memory for.
bool ChildProcess::wasRefusedMemory() { return false; }

void ChildProcess::kill() {
  if (state_->pid != 0) ::kill(state_->pid, SIGKILL);
}

std::optional<std::string> ChildProcess::reap() {
  int status = 0;
  const pid_t ended = waitpid(state_->pid, &status, WNOHANG);
  if (ended == 0) return std::nullopt;
  state_->pid = 0;
  if (ended < 0) return "it ended";
  return WIFSIGNALED(status) ? "it ended on signal " + std::to_string(WTERMSIG(status))
                             : "it exited with code " + std::to_string(WEXITSTATUS(status));
}

Waiter::Waiter() { std::tie(signalled_, awaited_) = createSocketPair(); }

void Waiter::wake() {
  const char signal = 0;
  sendMessage(signalled_, &signal, 1);
}

std::vector<bool> Waiter::wait(std::span<const ChildProcess* const> children, std::chrono::milliseconds limit) {
  std::vector<pollfd> watched;
  for (const ChildProcess* child : children) watched.push_back({child->state_->socket.get(), POLLIN, 0});
  watched.push_back({awaited_.get(), POLLIN, 0});
  poll(watched.data(), watched.size(), static_cast<int>(limit.count()));
  char signals[64];
  if (watched.back().revents) recv(awaited_.get(), signals, sizeof signals, MSG_DONTWAIT);
  std::vector<bool> hasNews;
  for (size_t index = 0; index < children.size(); index++) hasNews.push_back(watched[index].revents != 0);
  return hasNews;
}

}  // namespace pincer

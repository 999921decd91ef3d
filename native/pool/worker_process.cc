#include "pool/worker_process.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>

#include "image/channels.h"
#include "pool/process_memory.h"

namespace pincer {
namespace {

// A Letter page at 200 dpi. Smaller replies reuse the arena's memory, which spares the page faults.
constexpr size_t kKeptArenaBytes = size_t{24} << 20;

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

WorkerProcess::WorkerProcess(const std::string& executable, const std::vector<std::string>& arguments) {
  auto [ours, theirs] = createSocketPair();
  socket_ = std::move(ours);
  const Descriptor memory = createSharedMemory(sizeof(Arena));
  arena_ = mapSharedMemory(memory, sizeof(Arena), Access::Write);
  pid_ = Launcher(theirs, memory).launch(executable, arguments);
  offerToOomKiller(pid_);
}

WorkerProcess::~WorkerProcess() {
  kill();
  while (pid_ != 0 && waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool WorkerProcess::send(const SharedDocument& document, bool held, const Task& task) {
  const DocumentBytes& bytes = document.bytes;
  request_ = {request_.serial + 1, document.id, held ? 0 : bytes.documentBytes(), held ? 0 : bytes.passwordBytes(),
              task};
  if (!held) std::copy_n(bytes.local().data(), bytes.local().size(), arena().payload);
  return sendMessage(socket_, &request_, sizeof request_, held || !bytes.shared() ? nullptr : &bytes.shared());
}

void WorkerProcess::sendModels(const OcrModels& models) {
  Request request{};
  request.documentBytes = models.size;
  request.task.operation = Operation::TakeModels;
  sendMessage(socket_, &request, sizeof request, &models.memory);
}

void WorkerProcess::close(uint64_t documentId) {
  Request request{};
  request.documentId = documentId;
  request.task.operation = Operation::Close;
  sendMessage(socket_, &request, sizeof request);
}

bool WorkerProcess::startedTask() const { return arena().startedSerial == request_.serial; }

Received WorkerProcess::receive(ReplyHeader& reply) { return receiveReplyTo(request_, socket_, reply); }

Outcome WorkerProcess::takeOutcome(ReplyHeader reply, bool wanted, std::span<uint8_t> rgba) {
  const uint8_t* payload = arena().payload;
  if (wanted && !rgba.empty() && reply.dataBytes > 0) {
    widenToRgba({payload, reply.dataBytes}, rgba);
    payload += std::exchange(reply.dataBytes, 0);
  }
  Outcome outcome = wanted ? copyOutcome(reply, payload) : Outcome{};
  // Going by the task, since one that failed may have drawn much first.
  if (maxDataBytes(request_.task) > kKeptArenaBytes) discardSharedMemory(arena_, sizeof(Arena));
  return outcome;
}

size_t WorkerProcess::privateBytes() const { return privateMemoryBytes(pid_).value_or(arena().allocatedBytes); }

void WorkerProcess::noteLimitCheck() { arena().limitChecks++; }

void WorkerProcess::kill() {
  if (pid_ != 0) ::kill(pid_, SIGKILL);
}

std::optional<std::string> WorkerProcess::reap() {
  int status = 0;
  const pid_t ended = waitpid(pid_, &status, WNOHANG);
  if (ended == 0) return std::nullopt;
  pid_ = 0;
  if (ended < 0) return "it ended";
  return WIFSIGNALED(status) ? "it ended on signal " + std::to_string(WTERMSIG(status))
                             : "it exited with code " + std::to_string(WEXITSTATUS(status));
}

}  // namespace pincer

#pragma once

#include <utility>

namespace pincer {

// Owns a file descriptor, or on Windows a handle.
class Descriptor {
 public:
#ifdef _WIN32
  using Raw = void*;
  static constexpr Raw kNone = nullptr;
#else
  using Raw = int;
  static constexpr Raw kNone = -1;
#endif

  Descriptor() = default;
  explicit Descriptor(Raw raw) : raw_(raw) {}
  Descriptor(Descriptor&& other) noexcept : raw_(std::exchange(other.raw_, kNone)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Descriptor();

  Raw get() const { return raw_; }
  explicit operator bool() const { return raw_ != kNone; }

 private:
  Raw raw_ = kNone;
};

// Whether so few are left after this one that they should go to the host's own sockets and to starting workers.
bool isNearDescriptorLimit(const Descriptor& newest);

// Throws a Failure that names the system call and the system's reason.
[[noreturn]] void failSystemCall(const char* call);

}  // namespace pincer

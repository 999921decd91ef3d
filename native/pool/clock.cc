#include "pool/clock.h"

#include <mutex>

namespace pincer {
namespace {

// Above the pauses that a container's CPU quota causes, which are real time to a caller.
constexpr std::chrono::milliseconds kMinSuspension{250};

struct State {
  std::mutex mutex;
  size_t tickers = 0;
  std::chrono::steady_clock::time_point lastReading;
  Clock::duration suspended{};

  Clock::time_point read() {
    const auto reading = std::chrono::steady_clock::now();
    if (tickers > 0 && reading - lastReading > kMinSuspension) suspended += reading - lastReading;
    lastReading = reading;
    return Clock::time_point(reading.time_since_epoch() - suspended);
  }
};

// Never destroyed: other threads may still be running while the process exits.
State& state = *new State;

}  // namespace

Clock::time_point Clock::now() {
  const std::lock_guard lock(state.mutex);
  return state.read();
}

Clock::Ticking::Ticking() {
  const std::lock_guard lock(state.mutex);
  state.read();
  state.tickers++;
}

Clock::Ticking::~Ticking() {
  const std::lock_guard lock(state.mutex);
  state.read();
  state.tickers--;
}

}  // namespace pincer

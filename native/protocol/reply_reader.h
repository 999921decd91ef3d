// The only way from a worker's bytes into the host. A worker may have been taken over by its document.
#pragma once

#include <string>
#include <vector>

#include "protocol/messages.h"

namespace pincer {

struct Outcome {
  Status status = Status::Ok;
  std::string text;
  std::vector<uint8_t> data;
};

// The most of its arena that an honest worker fills with pixels or PNG for this task.
size_t maxDataBytes(const Task& task);

// Whether it answers `request`, and is no larger than that calls for.
bool isValidReply(const ReplyHeader& reply, const Request& request);

// `reply` must be valid.
Outcome copyOutcome(const ReplyHeader& reply, const uint8_t* payload);

}  // namespace pincer

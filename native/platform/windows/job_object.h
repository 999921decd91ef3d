#pragma once

#include <cstddef>

#include "platform/descriptor.h"

namespace pincer {

// Holds one process: limits its memory, lets it start no other, and ends it when this, or its host, is gone.
class JobObject {
 public:
  explicit JobObject(size_t maxMemoryBytes);

  const Descriptor& descriptor() const { return job_; }
  bool hasRefusedMemory();

 private:
  Descriptor job_;
  Descriptor reports_;
  bool hasRefusedMemory_ = false;
};

}  // namespace pincer

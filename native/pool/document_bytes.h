#pragma once

#include <memory>
#include <span>
#include <string>

#include "platform/shared_memory.h"

namespace pincer {

// The host's copy of a PDF, followed by its password. A large one is in shared memory, which workers map. Making and
// freeing that costs more than copying a small one to each worker that needs it, so most of those stay in ordinary
// memory.
class DocumentBytes {
 public:
  DocumentBytes() = default;
  DocumentBytes(size_t documentBytes, const std::string& password, size_t maxWorkers);

  // Pieces come in order. Nothing can change the bytes after the last.
  void write(size_t offset, std::span<const uint8_t> piece);
  // Until then it holds whatever the host's memory held, and must not reach a worker.
  bool isWhole() const { return writtenBytes_ == documentBytes_; }

  size_t documentBytes() const { return documentBytes_; }
  size_t passwordBytes() const { return passwordBytes_; }
  // It has one of these two.
  const SharedMemory& shared() const { return shared_; }
  std::span<const uint8_t> local() const { return {local_.get(), local_ ? documentBytes_ + passwordBytes_ : 0}; }

 private:
  struct Releaser {
    size_t size;
    void operator()(uint8_t* bytes) const;
  };

  void put(size_t offset, std::span<const uint8_t> bytes);

  size_t documentBytes_ = 0;
  size_t passwordBytes_ = 0;  // With a terminator.
  size_t writtenBytes_ = 0;
  SharedMemory shared_;
  std::unique_ptr<uint8_t[], Releaser> local_;
};

}  // namespace pincer

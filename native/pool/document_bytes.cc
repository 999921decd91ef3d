#include "pool/document_bytes.h"

#include <algorithm>
#include <atomic>

#include "protocol/messages.h"

namespace pincer {
namespace {

// The heap may never give back what a burst took. Shared memory always does, so it takes the rest of a long queue.
constexpr size_t kMaxLocalBytes = size_t{64} << 20;
std::atomic<size_t> localBytes;

// Each worker that joins in takes a copy, while shared memory costs the same for any number of them.
size_t maxCopiedBytes(size_t maxWorkers) { return maxWorkers <= 4 ? kMaxCopiedBytes : kMaxCopiedBytes / 2; }

}  // namespace

void DocumentBytes::Releaser::operator()(uint8_t* bytes) const {
  std::default_delete<uint8_t[]>()(bytes);
  localBytes -= size;
}

DocumentBytes::DocumentBytes(size_t documentBytes, const std::string& password, size_t maxWorkers)
    : documentBytes_(documentBytes), passwordBytes_(password.size() + 1) {
  const size_t size = documentBytes_ + passwordBytes_;
  if (size > maxCopiedBytes(maxWorkers) || localBytes + size > kMaxLocalBytes) {
    shared_ = SharedMemory(size);
  } else {
    local_ = {std::make_unique_for_overwrite<uint8_t[]>(size).release(), Releaser{size}};
    localBytes += size;
  }
  put(documentBytes_, {reinterpret_cast<const uint8_t*>(password.c_str()), passwordBytes_});
}

void DocumentBytes::write(size_t offset, std::span<const uint8_t> piece) {
  if (offset != writtenBytes_ || piece.size() > documentBytes_ - offset) {
    throw Failure(Status::Format, "a piece of the document is out of place");
  }
  put(offset, piece);
  writtenBytes_ += piece.size();
  if (shared_ && isWhole()) shared_.freeze();
}

void DocumentBytes::put(size_t offset, std::span<const uint8_t> bytes) {
  if (!local_) return shared_.write(offset, bytes);
  std::copy_n(bytes.data(), bytes.size(), local_.get() + offset);
}

}  // namespace pincer

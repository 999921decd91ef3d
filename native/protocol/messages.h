// Everything that passes between the pool and a worker. Both are built together, so the structs travel as they are.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "protocol/render_options.h"

namespace pincer {

enum class Operation : uint32_t { Open, Measure, Read, Render, Outline, Ocr, Close, TakeModels };

struct ReadOptions {
  bool inspect;
  bool layout;
  bool wordBoxes;
  // A page with less text than this is inspected in any case, since it may be a scan.
  uint32_t inspectBelowChars;
};

// `Add` keeps the page's own text, and reads only what else it shows. `Turn` only finds which way is up.
enum class OcrGoal : uint32_t { Add, Replace, Turn };

struct Task {
  Operation operation;
  int32_t page;  // From 0. Operations on the whole document leave it 0.
  ReadOptions read;
  RenderOptions render;
  OcrGoal ocr;

  // They travel as grey, RGB or RGBA, whichever the page needs, and the host widens them.
  bool givesPixels() const { return operation == Operation::Render && render.output == Output::Rgba; }
};

// Most PDFs are smaller than this.
inline constexpr size_t kMaxCopiedBytes = size_t{8} << 20;

// The first request for a document brings its bytes, then its terminated password: as a descriptor of shared memory, or
// up to kMaxCopiedBytes in the arena. Later requests leave both sizes 0. Before each Ocr request, TakeModels brings
// `documentBytes` of models as a descriptor.
struct Request {
  uint64_t serial;
  uint64_t documentId;
  uint64_t documentBytes;
  uint64_t passwordBytes;
  Task task;

  size_t broughtBytes() const { return documentBytes + passwordBytes; }
};

enum class Status : uint32_t {
  Ok,
  Format,
  Password,
  Security,
  PageRange,
  PageFailed,
  TooLarge,
  Memory,
  // Only the pool may report the rest.
  Timeout,
  Deadline,
  Crashed,
  NoWorker,
  Cancelled,
  // Not done, through no fault of its own. It may be submitted again.
  Postponed,
};

inline constexpr Status kLastWorkerStatus = Status::Memory;

// A worker sends one ReplyHeader when it is ready, and one for each request but Close and TakeModels.
// The arena then holds dataBytes of pixels or PNG, followed by textBytes of JSON, or of a reason if it failed.
struct ReplyHeader {
  uint64_t serial;
  uint64_t dataBytes;
  uint64_t textBytes;
  Status status;
  int32_t pageCount;
  uint32_t sandboxed;
  uint32_t padding;
};

// The host parses a reply on its own thread. The densest real pages have well under a tenth of this.
inline constexpr size_t kMaxTextBytes = size_t{8} << 20;
// Room for 250,000,000 RGBA pixels. Memory is used only as far as it is written.
inline constexpr size_t kMaxDataBytes = size_t{960} << 20;

// Memory that one worker shares with the pool.
struct Arena {
  // Tells a request that killed its worker from one that was sent to a worker already dying.
  std::atomic<uint64_t> startedSerial;
  // How often the pool has checked the worker's limits. A worker whose host is stopped sees it stand still, and waits.
  std::atomic<uint64_t> limitChecks;
  // By the worker's own allocator, for a system that does not report a process's memory.
  std::atomic<uint64_t> allocatedBytes;
  alignas(64) uint8_t payload[kMaxDataBytes + kMaxTextBytes];
};

static_assert(kMaxCopiedBytes <= kMaxTextBytes,
              "a copied document must fit the part of an arena that is always in use");

// How much of an arena may be in use, with this many bytes of pixels or PNG.
inline constexpr size_t arenaBytesWith(size_t dataBytes) { return sizeof(Arena) - kMaxDataBytes + dataBytes; }

// The one exception type of the native code.
struct Failure : std::runtime_error {
  Failure(Status status, const std::string& reason) : std::runtime_error(reason), status(status) {}
  Status status;
};

}  // namespace pincer

#pragma once

#include <memory>
#include <span>

#include "pdf/document.h"
#include "pdf/library.h"
#include "platform/shared_memory.h"
#include "protocol/messages.h"
#include "worker/json_writer.h"

namespace pincer {

// A document's bytes. It is opened once for reading and once for drawing, as each is needed, because PDFium
// keeps the fonts it chose and the form appearances it made, and neither may change the text.
class Source {
 public:
  Source(const Descriptor& memory, const Request& request);
  Source(const uint8_t* bytes, const Request& request);

  Document& open(Purpose purpose);
  // For questions whose answer is the same in both.
  Document& openAny();

 private:
  std::unique_ptr<Document> load() const;

  Mapping mapping_;
  std::vector<uint8_t> copy_;
  std::span<const uint8_t> bytes_;    // In one of the two, and followed by the password.
  std::unique_ptr<Document> unused_;  // No page of it has been loaded, so it can become either.
  std::unique_ptr<Document> reading_;
  std::unique_ptr<Document> drawing_;
};

// Sent for one Ocr task.
struct SharedModels {
  Descriptor memory;
  size_t size = 0;
};

struct TaskResult {
  size_t dataBytes = 0;
  int32_t pageCount = 0;
};

// The shapes written to `json` are declared in lib/engine/runtime/replies.ts.
TaskResult runTask(const Task& task, Source& source, const SharedModels& models, std::span<uint8_t> data,
                   JsonWriter& json);

}  // namespace pincer

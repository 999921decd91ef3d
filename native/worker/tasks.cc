#include "worker/tasks.h"

#include "worker/document_reply.h"
#include "worker/ocr_task.h"
#include "worker/page_reply.h"
#include "worker/render_task.h"

namespace pincer {

Source::Source(const Descriptor& memory, const Request& request)
    : mapping_(mapSharedMemory(memory, request.broughtBytes(), Access::Read)),
      bytes_(mapping_.get(), request.documentBytes) {}

Source::Source(const uint8_t* bytes, const Request& request)
    : copy_(bytes, bytes + request.broughtBytes()), bytes_(copy_.data(), request.documentBytes) {}

std::unique_ptr<Document> Source::load() const {
  const char* password = reinterpret_cast<const char*>(bytes_.data() + bytes_.size());
  return std::make_unique<Document>(bytes_, password);
}

Document& Source::open(Purpose purpose) {
  chooseFontsFor(purpose);
  auto& document = purpose == Purpose::Reading ? reading_ : drawing_;
  if (!document) document = unused_ ? std::move(unused_) : load();
  return *document;
}

Document& Source::openAny() {
  if (reading_ || drawing_) return reading_ ? *reading_ : *drawing_;
  if (!unused_) unused_ = load();
  return *unused_;
}

TaskResult runTask(const Task& task, Source& source, const SharedModels& models, std::span<uint8_t> data,
                   JsonWriter& json) {
  if (task.operation == Operation::Ocr) return recognizePage(source, task, models, json);
  Document& document = task.operation == Operation::Render ? source.open(Purpose::Drawing)
                       : task.operation == Operation::Read ? source.open(Purpose::Reading)
                                                           : source.openAny();
  TaskResult result{0, document.pageCount()};
  switch (task.operation) {
    case Operation::Open:
      writeSummary(document, json);
      break;
    case Operation::Measure:
      writeSizes(document, task.page, json);
      break;
    case Operation::Read:
      writePage(document, task.page, readPage(document, task.page, task.read), json);
      break;
    case Operation::Render:
      result.dataBytes = renderPage(document, task.page, task.render, data, json);
      break;
    case Operation::Outline:
      writeBookmarks(document, json);
      break;
    case Operation::Ocr:
    case Operation::Close:
    case Operation::TakeModels:
      break;
  }
  return result;
}

}  // namespace pincer

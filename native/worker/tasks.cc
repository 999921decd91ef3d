#include "worker/tasks.h"

#include <ranges>

#include "pdf/page_reader.h"
#include "worker/layout_reply.h"
#include "worker/render_task.h"

namespace pincer {
namespace {

// Callers mostly go on to the next pages, and a size costs far less than a request.
constexpr int kPagesMeasuredAtOnce = 24;
// The host parses it on its own thread. Real forms hold some kilobytes.
constexpr size_t kMaxXfaBytes = 1 << 20;

void writeSummary(const Document& document, JsonWriter& json) {
  json.object([&] {
    json.field("pageCount", document.pageCount());
    json.field("encrypted", document.isEncrypted());
    json.field("cutShort", document.isCutShort());
    json.field("portfolio", document.isPortfolio());
    json.field("dynamicXfa", document.isDynamicXfa());
    json.field("attachmentCount", document.attachmentCount());
    json.key("attachments").array(document.attachmentNames(), [&](const auto& name) { json.value(name); });
    json.key("metadata").object([&] {
      for (const char* tag :
           {"Title", "Author", "Subject", "Keywords", "Creator", "Producer", "CreationDate", "ModDate"}) {
        json.field(tag, document.metadata(tag));
      }
    });
  });
}

void writeSize(PageSize size, JsonWriter& json) {
  json.field("width", double{size.widthPoints});
  json.field("height", double{size.heightPoints});
}

void writeSizes(const Document& document, int first, JsonWriter& json) {
  if (first < 0 || first >= document.pageCount()) throw Failure(Status::PageRange, "");
  const int count = std::min(kPagesMeasuredAtOnce, document.pageCount() - first);
  json.array(std::views::iota(first, first + count), [&](int index) {
    json.object([&] {
      writeSize(document.pageSize(index), json);
      json.field("label", document.pageLabel(index));
    });
  });
}

void writeAnnotations(const Annotations& annotations, JsonWriter& json) {
  if (annotations.fields.empty() && annotations.comments.empty()) return;
  json.key("fields").array(annotations.fields, [&](const FormField& field) {
    json.object([&] {
      json.field("kind", field.kind);
      json.field("name", field.name);
      json.field("tooltip", field.tooltip);
      json.field("caption", field.caption);
      json.field("hidden", field.hidden);
      json.key("values").array(field.values, [&](const auto& value) { json.value(value); });
    });
  });
  json.key("comments").array(annotations.comments, [&](const Comment& comment) {
    json.object([&] {
      json.field("kind", comment.kind);
      json.field("text", comment.text);
      json.field("author", comment.author);
      json.field("quote", comment.quote);
      json.field("hidden", comment.hidden);
    });
  });
}

void writeXfa(const Document& document, JsonWriter& json) {
  const std::string xml = document.xfaData();
  if (xml.empty()) return;
  const std::string_view kept = std::string_view(xml).substr(0, kMaxXfaBytes);
  json.key("xfa").object([&] {
    json.field("bytes", std::u16string(reinterpret_cast<const uint8_t*>(kept.data()),
                                       reinterpret_cast<const uint8_t*>(kept.data()) + kept.size()));
    json.field("cut", kept.size() < xml.size());
    json.field("dynamic", document.isDynamicXfa());
  });
}

void writeMeasures(const PageMeasures& measures, JsonWriter& json) {
  json.key("measures").object([&] {
    json.field("drawn", measures.drawn);
    json.field("imageShare", measures.imageShare);
    json.field("graphicShare", measures.graphicShare);
    json.field("textShare", measures.textShare);
    json.field("bodyChars", measures.bodyChars);
    json.field("ocrChars", measures.ocrChars);
    json.field("unmappedChars", measures.unmappedChars);
  });
}

void writePage(Document& document, const Task& task, JsonWriter& json) {
  const PageContent content = readPage(document, task.page, task.read);
  json.object([&] {
    writeSize(content.size, json);
    json.field("label", document.pageLabel(task.page));
    json.field("quarterTurns", content.quarterTurns);
    json.field("text", content.text);
    if (content.nestedTooDeep) json.field("nestedTooDeep", true);
    writeAnnotations(content.annotations, json);
    if (task.page == 0) writeXfa(document, json);
    if (content.measures) writeMeasures(*content.measures, json);
    if (content.layout) writeLayout(*content.layout, task.page, json);
  });
}

void writeBookmarks(const Document& document, JsonWriter& json) {
  json.array(document.bookmarks(), [&](const Bookmark& bookmark) {
    json.object([&] {
      json.field("title", bookmark.title);
      json.field("level", bookmark.level);
      if (bookmark.page < 0) return;
      json.field("page", bookmark.page + 1);
      json.field("label", document.pageLabel(bookmark.page));
    });
  });
}

}  // namespace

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

TaskResult runTask(const Task& task, Source& source, std::span<uint8_t> data, JsonWriter& json) {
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
      writePage(document, task, json);
      break;
    case Operation::Render:
      result.dataBytes = renderPage(document, task.page, task.render, data, json);
      break;
    case Operation::Outline:
      writeBookmarks(document, json);
      break;
    case Operation::Close:
      break;
  }
  return result;
}

}  // namespace pincer

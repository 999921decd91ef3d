#include "worker/document_reply.h"

#include <ranges>

#include "protocol/messages.h"

namespace pincer {
namespace {

// Callers mostly go on to the next pages, and a size costs far less than a request.
constexpr int kPagesMeasuredAtOnce = 24;

}  // namespace

void writeSummary(const Document& document, JsonWriter& json) {
  json.object([&] {
    json.field("pageCount", document.pageCount());
    json.field("encrypted", document.isEncrypted());
    json.field("cutShort", document.isCutShort());
    json.field("repaired", document.isRepaired());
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

}  // namespace pincer

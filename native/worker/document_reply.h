// Writes the shapes of lib/engine/runtime/document-reply.ts.
#pragma once

#include "pdf/document.h"
#include "worker/json_writer.h"

namespace pincer {

void writeSummary(const Document& document, JsonWriter& json);
void writeBookmarks(const Document& document, JsonWriter& json);
// Of the page `first`, from 0, and some after it.
void writeSizes(const Document& document, int first, JsonWriter& json);
// Into an object that is open.
void writeSize(PageSize size, JsonWriter& json);

}  // namespace pincer

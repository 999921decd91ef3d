// Writes the shapes of lib/engine/runtime/page-reply.ts.
#pragma once

#include "pdf/page_reader.h"
#include "worker/json_writer.h"

namespace pincer {

// `index` counts from 0.
void writePage(const Document& document, int index, const PageContent& content, JsonWriter& json);

}  // namespace pincer

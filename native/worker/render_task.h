#pragma once

#include <span>

#include "pdf/document.h"
#include "protocol/messages.h"
#include "worker/json_writer.h"

namespace pincer {

// Writes the page's pixels or PNG to `data`, and returns their length.
size_t renderPage(Document& document, int index, const RenderOptions& options, std::span<uint8_t> data,
                  JsonWriter& json);

}  // namespace pincer

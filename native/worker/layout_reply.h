#pragma once

#include "pdf/page_layout.h"
#include "worker/json_writer.h"

namespace pincer {

// Adds the field "layout" to a page's reply, unless the reply would grow too large. `page` counts from 0.
void writeLayout(const std::vector<layout::Block>& blocks, int page, JsonWriter& json);

}  // namespace pincer

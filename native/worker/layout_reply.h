#pragma once

#include "layout/page.h"
#include "worker/json_writer.h"

namespace pincer {

// Adds the field "blocks" to a page's reply, unless the reply would grow too large.
void writeLayout(const std::vector<layout::Block>& blocks, JsonWriter& json);

}  // namespace pincer

// The parts that every reply with text or boxes shares.
#pragma once

#include "text/geometry.h"
#include "text/marked_text.h"
#include "worker/json_writer.h"

namespace pincer {

// The fields of TextReply in lib/engine/text/marked-text.ts, into an object that is open.
void writeText(const MarkedText& text, JsonWriter& json);

// As [left, bottom, right, top].
void writeBox(const Box& box, JsonWriter& json);

}  // namespace pincer

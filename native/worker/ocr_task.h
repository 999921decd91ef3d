#pragma once

#include "worker/tasks.h"

namespace pincer {

// Writes an OcrReply of lib/engine/ocr/task.ts.
TaskResult recognizePage(Source& source, const Task& task, const SharedModels& models, JsonWriter& json);

}  // namespace pincer

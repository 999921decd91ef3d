#include "binding/tasks.h"

namespace pincer {
namespace {

template <typename Choice>
Choice choiceAt(Napi::Object object, const char* key, std::initializer_list<std::pair<const char*, Choice>> choices) {
  const std::string given = object.Get(key).As<Napi::String>();
  for (const auto& [name, choice] : choices) {
    if (given == name) return choice;
  }
  throw Napi::TypeError::New(object.Env(), std::string("Unknown ") + key + ": " + given);
}

RenderOptions toRenderOptions(Napi::Object task) {
  return {
      .width = task.Get("width").As<Napi::Number>(),
      .height = task.Get("height").As<Napi::Number>(),
      .left = task.Get("left").As<Napi::Number>(),
      .top = task.Get("top").As<Napi::Number>(),
      .pageWidth = task.Get("pageWidth").As<Napi::Number>(),
      .pageHeight = task.Get("pageHeight").As<Napi::Number>(),
      .quarterTurns = task.Get("quarterTurns").As<Napi::Number>(),
      .output = choiceAt<Output>(task, "output",
                                 {{"rgba", Output::Rgba}, {"png", Output::Png}, {"storedPng", Output::StoredPng}}),
      .transparent = flagAt(task, "transparent"),
      .forms = flagAt(task, "forms"),
      .trimmedScale = task.Get("trimmedScale").As<Napi::Number>(),
      .maxDimension = task.Get("maxDimension").As<Napi::Number>(),
      .maxBytes = task.Get("maxBytes").As<Napi::Number>(),
  };
}

ReadOptions toReadOptions(Napi::Object task) {
  return {
      .inspect = flagAt(task, "inspect"),
      .layout = flagAt(task, "layout"),
      .wordBoxes = flagAt(task, "wordBoxes"),
      .inspectBelowChars = task.Get("inspectBelowChars").As<Napi::Number>(),
  };
}

}  // namespace

Task toTask(Napi::Object object) {
  Task task{};
  task.operation = choiceAt<Operation>(object, "operation",
                                       {{"read", Operation::Read},
                                        {"render", Operation::Render},
                                        {"ocr", Operation::Ocr},
                                        {"measure", Operation::Measure},
                                        {"open", Operation::Open},
                                        {"outline", Operation::Outline}});
  if (task.operation == Operation::Open || task.operation == Operation::Outline) return task;
  task.page = object.Get("page").As<Napi::Number>().Int32Value() - 1;
  if (task.operation == Operation::Read) task.read = toReadOptions(object);
  if (task.operation == Operation::Render) task.render = toRenderOptions(object);
  if (task.operation == Operation::Ocr) {
    task.ocr = choiceAt<OcrGoal>(object, "goal",
                                 {{"add", OcrGoal::Add}, {"replace", OcrGoal::Replace}, {"turn", OcrGoal::Turn}});
  }
  return task;
}

}  // namespace pincer

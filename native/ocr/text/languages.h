// The models that a task may use, and the choice between them.
#pragma once

#include <optional>

#include "ocr/text/line_reader.h"

namespace pincer::ocr {

struct BadLanguage : BadModel {
  BadLanguage(std::string_view name, const BadModel& cause) : BadModel(cause), name(name) {}
  std::string name;
};

class Language {
 public:
  Language(std::string_view name, std::span<const uint8_t> file) : name_(name), file_(file) {}

  std::string_view name() const { return name_; }
  // Read on first use. Throws BadLanguage.
  const Model& model();
  // With a folder of a hundred models, keeping them all would take hundreds of megabytes.
  void forgetModel() { model_.reset(); }

 private:
  std::string_view name_;
  std::span<const uint8_t> file_;
  std::optional<Model> model_;
};

struct Languages {
  Language latin;  // For the numbers and Latin words on a page of another script.
  std::vector<Language> candidates;
};

// `bundle` holds `latin` and one or more candidates: a name and then a file for each, both after their length. The
// result borrows from it.
Languages listLanguages(std::span<const uint8_t> bundle);

bool knowsLatinScript(const Model& model);

struct Choice {
  Language* language;
  float doubt;
};

// `read` gives one model's reading of a sample of the page. Of equals, the first is taken.
Choice chooseLanguage(std::span<Language> languages, const std::function<std::vector<LineText>(const Model&)>& read);

// A sample may mislead. Gives the language that a whole page's words clearly point to, or else `chosen`.
Language& reconsiderLanguage(std::span<Language> languages, Language& chosen, std::span<const LineText> texts);

}  // namespace pincer::ocr

#include "worker/page_reply.h"

#include "worker/document_reply.h"
#include "worker/layout_reply.h"
#include "worker/text_reply.h"

namespace pincer {
namespace {

// The host parses it on its own thread. Real forms hold some kilobytes.
constexpr size_t kMaxXfaBytes = 1 << 20;
// A newspaper page has half as many.
constexpr size_t kMaxWordBoxes = 20'000;

void writeAnnotations(const Annotations& annotations, JsonWriter& json) {
  if (annotations.fields.empty() && annotations.comments.empty()) return;
  json.key("fields").array(annotations.fields, [&](const FormField& field) {
    json.object([&] {
      json.field("kind", field.kind);
      json.field("name", field.name);
      json.field("tooltip", field.tooltip);
      json.field("caption", field.caption);
      json.field("hidden", field.hidden);
      writeBox(field.box, json.key("box"));
      json.key("values").array(field.values, [&](const auto& value) { json.value(value); });
    });
  });
  json.key("comments").array(annotations.comments, [&](const Comment& comment) {
    json.object([&] {
      json.field("kind", comment.kind);
      json.field("text", comment.text);
      json.field("author", comment.author);
      json.field("quote", comment.quote);
      json.field("hidden", comment.hidden);
      writeBox(comment.box, json.key("box"));
    });
  });
}

void writeXfa(const Document& document, std::string_view xml, JsonWriter& json) {
  if (xml.empty()) return;
  const std::string_view kept = xml.substr(0, kMaxXfaBytes);
  json.key("xfa").object([&] {
    json.field("bytes", std::u16string(reinterpret_cast<const uint8_t*>(kept.data()),
                                       reinterpret_cast<const uint8_t*>(kept.data()) + kept.size()));
    json.field("cut", kept.size() < xml.size());
    json.field("dynamic", document.isDynamicXfa());
  });
}

void writeMeasures(const PageMeasures& measures, JsonWriter& json) {
  json.key("measures").object([&] {
    json.field("drawn", measures.drawn);
    json.field("imageShare", measures.imageShare);
    json.field("graphicShare", measures.graphicShare);
    json.field("textShare", measures.textShare);
    json.field("bodyChars", measures.bodyChars);
    json.field("ocrChars", measures.ocrChars);
    json.field("unmappedChars", measures.unmappedChars);
    json.field("unexplainedInk", measures.unexplainedInk);
  });
}

void writeWordBoxes(std::span<const layout::WordBox> words, JsonWriter& json) {
  json.key("wordBoxes").array(words.first(std::min(words.size(), kMaxWordBoxes)), [&](const layout::WordBox& word) {
    json.list([&] {
      json.value(word.begin);
      json.value(word.end);
      writeBox(word.box, json);
    });
  });
}

}  // namespace

void writePage(const Document& document, int index, const PageContent& content, JsonWriter& json) {
  json.object([&] {
    writeSize(content.size, json);
    json.field("label", document.pageLabel(index));
    json.field("quarterTurns", content.quarterTurns);
    writeText(content.text, json);
    if (document.isPageDamaged(index)) json.field("damaged", true);
    if (content.nestedTooDeep) json.field("nestedTooDeep", true);
    writeAnnotations(content.annotations, json);
    writeXfa(document, content.xfaData, json);
    if (content.measures) writeMeasures(*content.measures, json);
    if (!content.figures.empty())
      json.key("figures").array(content.figures, [&](const Box& box) { writeBox(box, json); });
    if (content.wordBoxes) writeWordBoxes(*content.wordBoxes, json);
    if (content.layout) writeLayout(*content.layout, json);
  });
}

}  // namespace pincer

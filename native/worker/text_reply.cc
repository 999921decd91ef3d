#include "worker/text_reply.h"

#include "protocol/messages.h"
#include "text/glyph.h"

namespace pincer {
namespace {

// The host's work grows with these. A page of dense formulas has about a tenth as many.
constexpr size_t kMaxRuns = 20'000;
// No page of prose comes near this. Later ones are sent as ordinary hyphens, which the host need not weigh.
constexpr size_t kMaxLineEndHyphens = 200;

void writeRun(const Run& run, JsonWriter& json) {
  json.list([&] {
    json.value(run.begin);
    json.value(run.end);
    json.value(run.marks);
    if (!run.link.empty()) json.value(run.link);
  });
}

}  // namespace

void writeText(const MarkedText& marked, JsonWriter& json) {
  if (marked.runs().size() > kMaxRuns) throw Failure(Status::TooLarge, "it has over 20,000 marked stretches");
  std::u16string text = marked.text();
  std::vector<size_t> hyphens;
  for (size_t at = text.find(kLineEndHyphen); at != text.npos; at = text.find(kLineEndHyphen, at)) {
    text[at] = '-';
    if (hyphens.size() < kMaxLineEndHyphens) hyphens.push_back(at);
  }
  json.field("text", text);
  if (!marked.runs().empty()) json.key("runs").array(marked.runs(), [&](const Run& run) { writeRun(run, json); });
  if (!hyphens.empty()) json.key("hyphens").array(hyphens, [&](size_t at) { json.value(at); });
}

void writeBox(const Box& box, JsonWriter& json) {
  const float sides[] = {box.left, box.bottom, box.right, box.top};
  json.array(sides, [&](float side) { json.tenths(side); });
}

}  // namespace pincer

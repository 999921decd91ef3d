#include "worker/layout_reply.h"

#include <cmath>

#include "protocol/messages.h"

namespace pincer {
namespace {

// Leaves room for the rest of the reply.
constexpr size_t kMostBytes = kMaxTextBytes - (1 << 20);

double tenths(float points) { return std::round(points * 10.0) / 10; }

void writeBlock(const layout::Block& block, JsonWriter& json) {
  constexpr const char* kKinds[] = {"paragraph", "item", "code", "table"};
  json.field("kind", kKinds[static_cast<int>(block.kind)]);
  const float box[] = {block.box.left, block.box.bottom, block.box.right, block.box.top};
  json.key("box").array(box, [&](float side) { json.value(std::round(double{side})); });
  if (block.kind == layout::BlockKind::Table) {
    return json.key("rows").array(
        block.rows, [&](const auto& row) { json.array(row, [&](const std::u16string& cell) { json.value(cell); }); });
  }
  json.field("text", block.text);
  json.field("size", tenths(block.size));
  json.field("lines", block.lineCount);
  json.field("indent", std::round(double{block.indent}));
  if (block.face.bold) json.field("bold", true);
  if (block.face.italic) json.field("italic", true);
  if (block.face.headingLevel) json.field("tag", block.face.headingLevel);
  if (block.aside) json.field("aside", true);
}

void writeField(const std::vector<layout::Block>& blocks, int page, JsonWriter& json) {
  json.key("layout").object([&] {
    json.field("page", page + 1);
    json.key("blocks").array(blocks, [&](const auto& block) { json.object([&] { writeBlock(block, json); }); });
  });
}

}  // namespace

void writeLayout(const std::vector<layout::Block>& blocks, int page, JsonWriter& json) {
  JsonWriter longer = json;
  writeField(blocks, page, longer);
  if (longer.text().size() <= kMostBytes) json = std::move(longer);
}

}  // namespace pincer

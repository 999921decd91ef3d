#include "worker/layout_reply.h"

#include <cmath>

#include "protocol/messages.h"
#include "worker/text_reply.h"

namespace pincer {
namespace {

// The host parses and analyses blocks on its own thread. The densest real pages have about a tenth of either.
constexpr size_t kMaxLayoutBytes = size_t{2} << 20;
constexpr size_t kMaxBlocks = 4000;
// Leaves room for the rest of the reply.
constexpr size_t kMaxReplyBytes = kMaxTextBytes - (1 << 20);

void writeCell(const layout::Cell& cell, JsonWriter& json) {
  writeText(cell.text, json);
  writeBox(cell.box, json.key("box"));
  if (cell.rowSpan > 1) json.field("rowSpan", cell.rowSpan);
  if (cell.colSpan > 1) json.field("colSpan", cell.colSpan);
  if (cell.header) json.field("header", true);
}

void writeBlock(const layout::Block& block, JsonWriter& json) {
  constexpr const char* kKinds[] = {"paragraph", "item", "code", "table"};
  json.field("kind", kKinds[static_cast<int>(block.kind)]);
  writeBox(block.box, json.key("box"));
  json.key("size").tenths(block.size);
  if (block.kind == layout::BlockKind::Table) {
    if (block.headerInDoubt) json.field("headerInDoubt", true);
    return json.key("rows").array(block.rows, [&](const auto& row) {
      json.array(row, [&](const layout::Cell& cell) { json.object([&] { writeCell(cell, json); }); });
    });
  }
  writeText(block.text, json);
  if (block.boxes.size() > 1) json.key("boxes").array(block.boxes, [&](const Box& box) { writeBox(box, json); });
  json.field("lines", block.lineCount);
  json.field("indent", std::round(double{block.indent}));
  if (block.face.bold) json.field("bold", true);
  if (block.face.italic) json.field("italic", true);
  if (block.face.headingLevel) json.field("tag", block.face.headingLevel);
  if (block.aside) json.field("aside", true);
  if (!block.mark.empty()) json.field("footnote", true);
}

}  // namespace

void writeLayout(const std::vector<layout::Block>& blocks, JsonWriter& json) {
  if (blocks.size() > kMaxBlocks) return;
  JsonWriter longer = json;
  longer.key("blocks").array(blocks, [&](const auto& block) { longer.object([&] { writeBlock(block, longer); }); });
  if (longer.text().size() <= std::min(json.text().size() + kMaxLayoutBytes, kMaxReplyBytes)) json = std::move(longer);
}

}  // namespace pincer

#include "pdf/file/page_check.h"

#include <algorithm>
#include <unordered_set>

#include "pdf/file/stream_data.h"
#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// PDFium reads forms within forms no deeper.
constexpr int kMaxFormDepth = 40;
// From a font to its descendant, and on to that one's descriptor.
constexpr int kMaxFontDepth = 2;
constexpr std::string_view kFontParts[] = {"/ToUnicode", "/Encoding",  "/DescendantFonts", "/FontDescriptor",
                                           "/FontFile",  "/FontFile2", "/FontFile3"};

bool isBinary(std::string_view word) {
  return std::ranges::any_of(word, [](unsigned char byte) { return byte < ' ' || byte > '~'; });
}

// Tokens are not used, since an inline image's data would throw them off.
std::unordered_set<std::string_view> namesIn(std::string_view content) {
  std::unordered_set<std::string_view> names;
  for (size_t at; (at = content.find('/')) != content.npos;) names.insert(takeToken(content = content.substr(at)));
  return names;
}

}  // namespace

bool paints(std::string_view content) {
  bool hasString = false;
  for (std::string_view token; !(token = takeToken(content)).empty();) {
    const bool isString = token[0] == '(' || token[0] == '<';
    if (token == "Do" || (hasString && (token == "Tj" || token == "TJ"))) return true;
    if (!isString && token[0] != '/' && isBinary(token)) return true;
    hasString = token != "BT" && (hasString || (isString && token.size() > 2));
  }
  return false;
}

PageCheck::PageCheck(std::string_view file, bool isEncrypted) : objects_(file), isEncrypted_(isEncrypted) {
  listPages();
}

// A missing node counts as one page, as it does for PDFium.
void PageCheck::listPages() {
  const StoredObject* catalog = objects_.catalog();
  if (!catalog) return;
  std::unordered_set<const char*> seen;  // The tree may loop.
  std::vector<Page> stack{{objects_.lookUp(catalog->value, "/Pages"), {}}};
  while (!stack.empty()) {
    Page node = stack.back();
    stack.pop_back();
    if (const auto own = entryOf(node.dictionary, "/Resources"); !own.empty()) node.resources = own;
    const std::string_view kids = objects_.lookUp(node.dictionary, "/Kids");
    if (kids.empty()) pages_.push_back(node);
    if (kids.empty() || !seen.insert(kids.data()).second) continue;
    const auto elements = elementsOf(kids);
    for (auto kid = elements.rbegin(); kid != elements.rend(); kid++) {
      stack.push_back({objects_.follow(*kid).value_or(StoredObject{}).value, node.resources});
    }
  }
}

bool PageCheck::decode(const std::optional<StoredObject>& stream, std::string* decoded) const {
  if (!stream || stream->isCut) return false;
  if (!stream->data) return stream->value == "null";
  const bool isPredicted = objects_.lookUp(stream->value, "/DecodeParms").find("/Predictor") != std::string_view::npos;
  return isEncrypted_ || decodeStream(objects_.lookUp(stream->value, "/Filter"), *stream->data,
                                      isPredicted ? nullptr : decoded) != Decoding::Damaged;
}

PageCondition PageCheck::check(size_t index) {
  const Page& page = pages_[index];
  const std::string_view entry = entryOf(page.dictionary, "/Contents");
  const auto contents = objects_.follow(entry);
  if (!contents) return {.isDamaged = true};
  PageCondition condition{.lacksContent = entry.empty()};
  std::string content;
  std::unordered_set<std::string_view> seen;
  for (const std::string_view part : elementsOf(contents->data ? entry : contents->value)) {
    if (seen.insert(part).second) condition.isDamaged |= !decode(objects_.follow(part), &(content += '\n'));
  }
  condition.isDamaged = condition.isDamaged || usesDamaged(content, page.resources, 0);
  condition.paints = paints(content);
  return condition;
}

bool PageCheck::usesDamaged(std::string_view content, std::string_view resources, int depth) {
  const auto names = namesIn(content);
  if (names.empty()) return false;
  const auto dictionary = objects_.follow(resources);
  if (!dictionary) return true;
  for (const std::string_view kind : {"/Font", "/XObject"}) {
    const auto group = objects_.follow(entryOf(dictionary->value, kind));
    if (!group) return true;
    for (const auto& [name, value] : entriesOf(group->value)) {
      if (!names.contains(name)) continue;
      const auto resource = objects_.follow(value);
      if (!resource || isDamaged(*resource, resources, depth)) return true;
    }
  }
  return false;
}

bool PageCheck::hasDamagedFontPart(std::string_view dictionary, int depth) const {
  if (depth > kMaxFontDepth) return false;
  for (const std::string_view key : kFontParts) {
    const auto part = objects_.follow(entryOf(dictionary, key));
    if (!part || (part->data && !decode(part, nullptr))) return true;
    const auto elements = elementsOf(part->value);
    if (elements.empty()) continue;
    const auto inner = objects_.follow(elements.front());
    if (!inner || (inner->value.starts_with("<<") && hasDamagedFontPart(inner->value, depth + 1))) return true;
  }
  return false;
}

// An image's data are left unchecked.
bool PageCheck::isDamaged(const StoredObject& resource, std::string_view inherited, int depth) {
  if (const auto known = damagedResources_.find(resource.number); known != damagedResources_.end())
    return known->second;
  if (resource.number != 0) damagedResources_[resource.number] = false;  // A form may use itself.
  bool result = resource.isCut;
  if (entryOf(resource.value, "/Subtype") == "/Form" && depth < kMaxFormDepth) {
    const std::string_view own = entryOf(resource.value, "/Resources");
    std::string content;
    result = !decode(resource, &content) || usesDamaged(content, own.empty() ? inherited : own, depth + 1);
  }
  result = result || hasDamagedFontPart(resource.value, 0);
  if (resource.number != 0) damagedResources_[resource.number] = result;
  return result;
}

}  // namespace pincer

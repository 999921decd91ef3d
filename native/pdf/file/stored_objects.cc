#include "pdf/file/stored_objects.h"

#include <algorithm>

#include "pdf/file/stream_data.h"
#include "pdf/file/tokens.h"
#include "pdf/syntax.h"

namespace pincer {
namespace {

// A form's dictionary may hold all its resources.
constexpr size_t kMaxDictionaryBytes = 64 << 10;
// Some million objects. A small file could otherwise unpack to gigabytes.
constexpr size_t kMaxUnpackedBytes = size_t{128} << 20;
constexpr std::string_view kStreamEnd = "endstream";

std::string_view withoutLast(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::optional<uint32_t> takeLastNumber(std::string_view& text) {
  const std::string_view trimmed = withoutLast(text, kPdfSpace);
  text = withoutLast(trimmed, kDigits);
  return toNumber(trimmed.substr(text.size()));
}

bool startsWithStreamEnd(std::string_view text) {
  const size_t start = text.substr(0, 8).find_first_not_of(kPdfSpace);
  return start != text.npos && text.substr(start).starts_with(kStreamEnd);
}

// `rest` starts after the keyword "stream".
void takeData(std::string_view& rest, StoredObject& object) {
  for (const char ending : {' ', '\r', '\n'}) rest.remove_prefix(rest.starts_with(ending));
  size_t length = toNumber(entryOf(object.value, "/Length")).value_or(rest.size());
  const bool isLengthRight = length < rest.size() && startsWithStreamEnd(rest.substr(length));
  if (!isLengthRight) length = findFrom(rest, kStreamEnd, 0);
  object.isCut = length == rest.npos;
  std::string_view data = rest.substr(0, length);
  rest.remove_prefix(data.size());
  for (const char ending : {'\n', '\r'}) data.remove_suffix(!isLengthRight && data.ends_with(ending));
  object.data = data;
}

}  // namespace

std::optional<StoredObject> streamAt(std::string_view file, size_t position, size_t size) {
  if (!startsWithStreamEnd(file.substr(position + size))) return {};
  const size_t windowStart = position - std::min(position, kMaxDictionaryBytes);
  std::string_view before = withoutLast(file.substr(windowStart, position - windowStart), kPdfSpace);
  const size_t header = before.ends_with("stream") ? before.rfind("obj") : before.npos;
  if (header == before.npos) return {};
  return StoredObject{.value = before.substr(header + 3), .data = file.substr(position, size)};
}

std::optional<ObjectLabel> findObject(std::string_view file, size_t position) {
  constexpr std::string_view kKeyword = "obj";
  for (size_t at; (at = findFrom(file, kKeyword, position)) != file.npos; position = at + kKeyword.size()) {
    std::string_view before = file.substr(position, at - position);
    if (before.ends_with("end")) continue;
    const auto generation = takeLastNumber(before);
    const auto number = takeLastNumber(before);
    if (generation && number) return ObjectLabel{*number, *generation, position + before.size(), at + kKeyword.size()};
  }
  return {};
}

StoredObjects::StoredObjects(std::string_view file) : file_(file) {
  for (size_t at = 0; const auto label = findObject(file, at);) {
    std::string_view rest = file.substr(label->end);
    StoredObject object{takeValue(rest), {}, label->number, label->generation, label->end};
    std::string_view ahead = rest;
    const std::string_view next = takeToken(ahead);
    if (next == "stream") takeData(rest = ahead, object);
    at = file.size() - rest.size();
    if (object.value.empty() || (next.empty() && !object.value.ends_with(">>"))) continue;
    objects_[object.number] = object;
    end_ = at;
    endsInStream_ = object.data.has_value();
    if (object.data && entryOf(object.value, "/Type") == "/ObjStm") unpack(object);
  }
}

// Its data start with each object's number and offset.
void StoredObjects::unpack(const StoredObject& stream) {
  if (unpackedBytes_ > kMaxUnpackedBytes) return;
  std::string& text = unpacked_.emplace_back();
  decodeStream(entryOf(stream.value, "/Filter"), *stream.data, &text);
  unpackedBytes_ += text.size();
  const size_t first = toNumber(lookUp(stream.value, "/First")).value_or(0);
  std::string_view header = std::string_view(text).substr(0, first);
  for (size_t unread = first; true;) {
    const auto number = toNumber(takeToken(header));
    const auto offset = toNumber(takeToken(header));
    if (!number || !offset || first + *offset < unread || first + *offset >= text.size()) return;
    std::string_view rest = std::string_view(text).substr(first + *offset);
    const std::string_view value = takeValue(rest);
    if (value.empty()) return;
    objects_[*number] = {value, {}, *number, 0, stream.position};
    unread = text.size() - rest.size();
  }
}

std::optional<StoredObject> StoredObjects::follow(std::string_view value) const {
  const auto number = toReference(value);
  if (!number) return StoredObject{value, {}};
  const auto found = objects_.find(*number);
  return found == objects_.end() ? std::nullopt : std::optional(found->second);
}

std::string_view StoredObjects::lookUp(std::string_view dictionary, std::string_view key) const {
  const auto object = follow(entryOf(dictionary, key));
  return object ? object->value : std::string_view{};
}

const StoredObject* StoredObjects::findLast(bool (*test)(std::string_view value)) const {
  const StoredObject* last = nullptr;
  for (const auto& [number, object] : objects_) {
    const bool isLater = !last || std::pair(object.position, number) > std::pair(last->position, last->number);
    if (isLater && test(object.value)) last = &object;
  }
  return last;
}

const StoredObject* StoredObjects::catalog() const {
  return findLast([](std::string_view value) { return entryOf(value, "/Type") == "/Catalog"; });
}

std::string_view StoredObjects::encryption() const {
  const auto isEncryption = [](std::string_view value) { return entryOf(value, "/Filter") == "/Standard"; };
  if (const StoredObject* object = findLast(isEncryption)) return object->value;
  // It may also stand in the trailer itself.
  std::string_view rest = file_.substr(std::min(file_.rfind("/Encrypt"), file_.size()));
  takeToken(rest);
  const std::string_view value = takeValue(rest);
  return isEncryption(value) ? value : "";
}

}  // namespace pincer

#include "pdf/file/object_index.h"

#include <algorithm>
#include <span>

#include "pdf/file/stream_data.h"
#include "pdf/file/tokens.h"
#include "pdf/syntax.h"

namespace pincer {
namespace {

// Some 50 ms of inflating, which is more than the scan path saves on most pages.
constexpr size_t kMaxUnpackedBytes = size_t{32} << 20;
// Between a stream's data and "endstream".
constexpr size_t kMaxPaddingBytes = 8;
// Between "endstream" and the next object, or the file's table.
constexpr size_t kMaxTailBytes = 64;
// Of one object, from as many savings of the file.
constexpr size_t kMaxCopies = 8;

// `text` runs from the keyword "stream" to the next object.
std::optional<std::string_view> dataIn(std::string_view text) {
  constexpr std::string_view kEnd = "endstream";
  if (takeToken(text) != "stream") return {};
  for (const char ending : {'\r', '\n'}) text.remove_prefix(text.starts_with(ending));
  size_t end = text.find(kEnd, text.size() - std::min(text.size(), kMaxTailBytes));
  if (end == text.npos) end = findFrom(text, kEnd, 0);
  return end == text.npos ? std::nullopt : std::optional(text.substr(0, end));
}

StoredObject read(std::string_view text) {
  const std::string_view value = takeValue(text);
  return {value, dataIn(text)};
}

bool areSame(StoredObject one, StoredObject other) {
  for (std::string_view token; (token = takeToken(one.value)) == takeToken(other.value);) {
    if (token.empty()) return one.data == other.data;
  }
  return false;
}

void forEachName(std::string_view text, auto visit) {
  for (size_t at = 0; (at = text.find('/', at)) != text.npos; at++) visit(text.substr(at));
}

}  // namespace

ObjectIndex::ObjectIndex(std::string_view file) {
  std::optional<ObjectLabel> label = findObject(file, 0);
  while (label) {
    const auto next = findObject(file, label->end);
    add(label->number, file.substr(label->end, (next ? next->start : file.size()) - label->end));
    label = next;
  }
  std::ranges::stable_sort(entries_, {}, &Entry::number);
}

void ObjectIndex::add(uint32_t number, std::string_view text) {
  entries_.push_back({number, text});
  bool isImage = false;
  bool isPacked = false;
  forEachName(text, [&](std::string_view name) {
    features_.note(name);
    isImage |= name.starts_with("/Image") && startsWithName(name, "/Image");
    isPacked |= name.starts_with("/ObjStm");
  });
  if (isPacked && isComplete_) unpack(text);
  const auto data = isImage ? dataIn(text.substr(std::min(text.find("stream"), text.size()))) : std::nullopt;
  if (data) imagesBySize_.emplace(data->size(), text);
}

void ObjectIndex::unpack(std::string_view text) {
  const StoredObject stream = read(text);
  const auto first = toNumber(entryOf(stream.value, "/First"));
  std::string& objects = unpacked_.emplace_back();
  isComplete_ = first && stream.data && entryOf(stream.value, "/DecodeParms").empty() &&
                decodeStream(entryOf(stream.value, "/Filter"), *stream.data, &objects) == Decoding::Whole &&
                (unpackedBytes_ += objects.size()) <= kMaxUnpackedBytes;
  if (!isComplete_) return;
  forEachName(objects, [&](std::string_view name) { features_.note(name); });
  for (std::string_view header = std::string_view(objects).substr(0, *first);;) {
    const auto number = toNumber(takeToken(header));
    const auto offset = toNumber(takeToken(header));
    if (!number || !offset || size_t{*first} + *offset >= objects.size()) return;
    entries_.push_back({*number, std::string_view(objects).substr(size_t{*first} + *offset)});
  }
}

std::optional<StoredObject> ObjectIndex::follow(std::string_view value) const {
  const auto number = toReference(value);
  if (!number) return StoredObject{value, {}};
  const std::span found(std::ranges::lower_bound(entries_, *number, {}, &Entry::number),
                        std::ranges::upper_bound(entries_, *number, {}, &Entry::number));
  if (found.empty() || found.size() > kMaxCopies) return {};
  const StoredObject object = read(found.front().text);
  // An object that was saved more than once is told from its older selves only by the cross-reference table.
  const auto agrees = [&](const Entry& copy) { return areSame(read(copy.text), object); };
  return !object.value.empty() && std::all_of(found.begin() + 1, found.end(), agrees) ? std::optional(object)
                                                                                      : std::nullopt;
}

std::string_view ObjectIndex::lookUp(std::string_view dictionary, std::string_view key) const {
  const std::string_view value = entryOf(dictionary, key);
  const auto object = follow(value);
  return object ? object->value : value;
}

std::vector<StoredObject> ObjectIndex::imagesStoredAs(std::string_view data) const {
  std::vector<StoredObject> images;
  const auto end = imagesBySize_.upper_bound(data.size() + kMaxPaddingBytes);
  for (auto entry = imagesBySize_.lower_bound(data.size()); entry != end; ++entry) {
    const std::string_view text = entry->second;
    if (!dataIn(text.substr(text.find("stream")))->starts_with(data)) continue;
    images.push_back(read(text));
    if (!images.back().data || !images.back().data->starts_with(data)) return {};
    images.back().data = images.back().data->substr(0, data.size());
  }
  return images;
}

}  // namespace pincer

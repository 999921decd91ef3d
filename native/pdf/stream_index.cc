#include "pdf/stream_index.h"

#include <algorithm>

#include "pdf/syntax.h"

namespace pincer {
namespace {

// Room for a dictionary with a whole palette in it.
constexpr size_t kLongestDictionary = 4096;
// Room for an object's number and generation.
constexpr size_t kLongestLabel = 24;

// Escapes, comments and strings could hide or fake a key, or the dictionary's true start.
bool isPlain(std::string_view dictionary) {
  return dictionary.starts_with("<<") && dictionary.ends_with(">>") &&
         dictionary.find_first_of("#%()") == dictionary.npos;
}

// How a dictionary would refer to the object whose "obj" follows `text`.
std::string referenceAfter(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  const std::string label = tightened(text.substr(text.size() - std::min(text.size(), kLongestLabel)));
  const size_t space = label.find_last_not_of(kDigits);
  if (space == 0 || space == label.npos) return {};
  return label.substr(label.find_last_not_of(kDigits, space - 1) + 1) + " R";
}

}  // namespace

std::string_view StoredStream::valueOf(std::string_view key) const {
  const std::string spaced = std::string(key) + ' ';
  const size_t at = dictionary.find(spaced);
  if (at == dictionary.npos || at != dictionary.rfind(spaced)) return {};
  const std::string_view rest = std::string_view(dictionary).substr(at + spaced.size());
  return rest.substr(0, rest.find_first_of("/>"));
}

bool StoredStream::isPlainlyDeflated() const {
  return (has("/Filter/FlateDecode") || has("/Filter[/FlateDecode]")) && !has("/Decode") && !has("/DP");
}

uint32_t StoredStream::deflatedChannels() const {
  if (!isPlainlyDeflated() || valueOf("/BitsPerComponent") != "8") return 0;
  return has("/ColorSpace/DeviceGray") ? 1 : (has("/ColorSpace/DeviceRGB") ? 3 : 0);
}

StreamIndex::StreamIndex(std::string_view file) {
  constexpr std::string_view kKeyword = "stream";
  size_t previous = 0;
  for (size_t at = 0; (at = findFrom(file, kKeyword, at)) != file.npos; previous = at += kKeyword.size()) {
    if (at == 0 || file[at - 1] == 'd') continue;  // endstream
    const size_t earliest = std::max(previous, at - std::min(at, kLongestDictionary));
    const std::string_view before = file.substr(earliest, at - earliest);
    size_t data = at + kKeyword.size();
    for (const char ending : {'\r', '\n'}) data += data < file.size() && file[data] == ending;
    const size_t header = before.rfind("obj");
    const bool isFound = header != before.npos;
    const std::string_view dictionary = isFound ? before.substr(header + 3) : before;
    if (dictionary.find("/ObjStm") != before.npos) objectStreams_.push_back({tightened(dictionary), file.substr(data)});
    // A dictionary whose start was not found is kept, empty, to cast doubt on its data.
    if (isFound && dictionary.find("/Image") == before.npos) continue;
    if (isFound) imagesByReference_.emplace(referenceAfter(before.substr(0, header)), images_.size());
    images_.push_back({isFound ? dictionary : "", file.substr(data)});
  }
}

std::optional<StoredStream> StreamIndex::imageStoredAs(std::string_view data) const {
  std::optional<StoredStream> result;
  for (const Entry& image : images_) {
    if (image.data.size() < data.size() || image.data.substr(data.size(), 16).find("endstream") == data.npos ||
        !image.data.starts_with(data))
      continue;
    const std::string dictionary = tightened(image.dictionary);
    if (!isPlain(dictionary)) return {};
    // Identical images may differ in their dictionaries. All are given, so that a key in any of them is seen.
    result = StoredStream{result ? result->dictionary + dictionary : dictionary, image.data};
  }
  return result;
}

std::optional<StoredStream> StreamIndex::imageAt(std::string_view reference) const {
  // An object that was saved more than once is told from its older selves only by the cross-reference table.
  if (reference.empty() || imagesByReference_.count(std::string(reference)) != 1) return {};
  const Entry& entry = images_[imagesByReference_.find(std::string(reference))->second];
  StoredStream image{tightened(entry.dictionary), entry.data};
  return isPlain(image.dictionary) ? std::optional(image) : std::nullopt;
}

}  // namespace pincer

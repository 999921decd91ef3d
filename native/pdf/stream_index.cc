#include "pdf/stream_index.h"

#include <cstring>

namespace pincer {
namespace {

// Room for a dictionary with a whole palette in it.
constexpr size_t kLongestDictionary = 4096;

bool isWhiteSpace(char byte) {
  return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f' || byte == 0;
}

// memmem is many times faster than string_view::find on compressed data.
size_t findFrom(std::string_view file, std::string_view word, size_t start) {
  const void* found = memmem(file.data() + start, file.size() - start, word.data(), word.size());
  return found ? static_cast<const char*>(found) - file.data() : file.npos;
}

}  // namespace

StreamIndex::StreamIndex(std::string_view file) : file_(file) {
  constexpr std::string_view kKeyword = "stream";
  size_t previous = 0;
  for (size_t at = 0; (at = findFrom(file, kKeyword, at)) != file.npos; previous = at += kKeyword.size()) {
    if (at == 0 || file[at - 1] == 'd') continue;  // endstream
    const size_t earliest = std::max(previous, at - std::min(at, kLongestDictionary));
    std::string_view dictionary = file.substr(earliest, at - earliest);
    const size_t header = dictionary.rfind("obj");
    dictionary = header == dictionary.npos ? "" : dictionary.substr(header + 3);
    size_t data = at + kKeyword.size();
    for (const char ending : {'\r', '\n'}) data += data < file.size() && file[data] == ending;
    // A dictionary that was not found is kept, empty, to cast doubt on its data.
    if (dictionary.empty() || dictionary.find("/Image") != dictionary.npos) images_.push_back({dictionary, data});
  }
}

std::optional<std::string> StreamIndex::imageDictionary(std::string_view data) const {
  std::optional<std::string> result;
  for (const Entry& image : images_) {
    const std::string_view rest = file_.substr(image.dataOffset);
    if (rest.size() < data.size() || rest.substr(data.size(), 16).find("endstream") == rest.npos ||
        !rest.starts_with(data))
      continue;
    std::string dictionary(image.dictionary);
    std::erase_if(dictionary, isWhiteSpace);
    // Escapes, comments and strings could hide or fake a key, or the dictionary's true start.
    const bool isPlain = dictionary.starts_with("<<") && dictionary.ends_with(">>") &&
                         dictionary.find_first_of("#%()") == dictionary.npos;
    if (!isPlain) return {};
    // Identical images may differ in their dictionaries. All are given, so that a key in any of them is seen.
    result = result ? *result + dictionary : dictionary;
  }
  return result;
}

}  // namespace pincer

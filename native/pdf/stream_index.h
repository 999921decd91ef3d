// PDFium does not say whether an image has a mask. A stream's dictionary is never compressed, so the file itself does.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pincer {

struct StoredStream {
  std::string dictionary;  // Tightened.
  // From the start of its data to the end of the file.
  std::string_view data;

  bool has(std::string_view text) const { return dictionary.find(text) != dictionary.npos; }
  // What follows `key`, up to the next name. Empty unless the key occurs once.
  std::string_view valueOf(std::string_view key) const;
  // With no predictor, and no mapping of its samples.
  bool isPlainlyDeflated() const;
  // 1 or 3 if the data are plain deflated grey or RGB samples, which need no help from PDFium. Otherwise 0.
  uint32_t deflatedChannels() const;
};

// Each way of finding an image gives none if there is any doubt.
class StreamIndex {
 public:
  // `file` must outlive the index.
  explicit StreamIndex(std::string_view file);

  std::optional<StoredStream> imageStoredAs(std::string_view data) const;
  // `reference` is such as "12 0 R".
  std::optional<StoredStream> imageAt(std::string_view reference) const;
  const std::vector<StoredStream>& objectStreams() const { return objectStreams_; }

 private:
  struct Entry {
    std::string_view dictionary;
    std::string_view data;
  };

  std::vector<Entry> images_;
  std::multimap<std::string, size_t> imagesByReference_;
  std::vector<StoredStream> objectStreams_;
};

}  // namespace pincer

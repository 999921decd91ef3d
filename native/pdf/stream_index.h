// PDFium does not say whether an image has a mask. A stream's dictionary is never compressed, so the file itself does.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pincer {

class StreamIndex {
 public:
  // `file` must outlive the index.
  explicit StreamIndex(std::string_view file);

  // The dictionary of the image whose stored bytes are `data`, without white space. None if there is any doubt.
  std::optional<std::string> imageDictionary(std::string_view data) const;

 private:
  struct Entry {
    std::string_view dictionary;
    size_t dataOffset;
  };

  std::string_view file_;
  std::vector<Entry> images_;
};

}  // namespace pincer

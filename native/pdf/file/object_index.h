#pragma once

#include <deque>
#include <map>
#include <vector>

#include "pdf/file/features.h"
#include "pdf/file/stored_objects.h"

namespace pincer {

// Where a healthy file's objects are. Unlike StoredObjects it reads an object only when asked, which makes it quick
// enough for every file that has a picture, and it gives nothing where there is any doubt.
class ObjectIndex {
 public:
  // `file` must outlive the index.
  explicit ObjectIndex(std::string_view file);
  ObjectIndex(const ObjectIndex&) = delete;

  // False if some objects are packed in a way that is not read here.
  bool isComplete() const { return isComplete_; }
  const Features& features() const { return features_; }

  // The object that a reference leads to, or the value itself if it is none. A stream's data may include a line's end.
  std::optional<StoredObject> follow(std::string_view value) const;
  // The value of a dictionary's entry, through any reference. Empty if there is none, and as written if it is in doubt.
  std::string_view lookUp(std::string_view dictionary, std::string_view key) const;
  // Identical images may differ in their dictionaries, so all are given.
  std::vector<StoredObject> imagesStoredAs(std::string_view data) const;

 private:
  struct Entry {
    uint32_t number;
    std::string_view text;  // From its value to the next object.
  };

  void add(uint32_t number, std::string_view text);
  void unpack(std::string_view text);

  std::vector<Entry> entries_;  // By number.
  std::multimap<size_t, std::string_view> imagesBySize_;
  std::deque<std::string> unpacked_;
  size_t unpackedBytes_ = 0;
  Features features_;
  bool isComplete_ = true;
};

}  // namespace pincer

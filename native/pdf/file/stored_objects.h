#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace pincer {

struct StoredObject {
  std::string_view value;  // Of a stream, its dictionary.
  std::optional<std::string_view> data;
  uint32_t number = 0;
  uint32_t generation = 0;
  size_t position = 0;  // In the file, of the object or of the stream of objects that holds it.
  bool isCut = false;   // The file ends within its data.
};

// Such as "12 0 obj".
struct ObjectLabel {
  uint32_t number;
  uint32_t generation;
  size_t start;
  size_t end;
};

// The first that lies wholly at or after `position`.
std::optional<ObjectLabel> findObject(std::string_view file, size_t position);

// The stream whose data these bytes of the file are, if they are that.
std::optional<StoredObject> streamAt(std::string_view file, size_t position, size_t size);

// A file's objects, found by reading it from end to end and trusting none of its tables. The last of a number counts.
class StoredObjects {
 public:
  // `file` must outlive this.
  explicit StoredObjects(std::string_view file);
  StoredObjects(const StoredObjects&) = delete;

  // The object that a reference leads to, or the value itself if it is none. Nothing if the object is missing.
  std::optional<StoredObject> follow(std::string_view value) const;
  // The value of a dictionary's entry, through any reference. Empty if there is none.
  std::string_view lookUp(std::string_view dictionary, std::string_view key) const;

  // The last in the file whose value passes `test`.
  const StoredObject* findLast(bool (*test)(std::string_view value)) const;
  const StoredObject* catalog() const;
  // The dictionary of a file that is locked with a password. Otherwise empty.
  std::string_view encryption() const;

  // Where the last object that is whole, or a stream, ends.
  size_t end() const { return end_; }
  bool endsInStream() const { return endsInStream_; }

 private:
  void unpack(const StoredObject& stream);

  std::string_view file_;
  std::unordered_map<uint32_t, StoredObject> objects_;
  std::deque<std::string> unpacked_;
  size_t unpackedBytes_ = 0;
  size_t end_ = 0;
  bool endsInStream_ = false;
};

}  // namespace pincer

#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "pdf/file/stored_objects.h"

namespace pincer {

struct PageCondition {
  // Its content, or a form, image or font that it uses, is missing or cannot be decoded to its end.
  bool isDamaged = false;
  // Its content is such that PDFium should have made something of it.
  bool paints = false;
  bool lacksContent = false;
};

// Whether decoded content shows text or an object, or is no content at all.
bool paints(std::string_view content);

// Follows pages to the streams that they use, in the file's own bytes. Pages count from 0.
class PageCheck {
 public:
  // `file` must outlive this. If it is encrypted, only missing objects can be told.
  PageCheck(std::string_view file, bool isEncrypted);

  size_t pageCount() const { return pages_.size(); }
  PageCondition check(size_t index);

 private:
  struct Page {
    std::string_view dictionary;
    std::string_view resources;  // Its own, or those that it inherits.
  };

  void listPages();
  bool decode(const std::optional<StoredObject>& stream, std::string* decoded) const;
  bool usesDamaged(std::string_view content, std::string_view resources, int depth);
  bool hasDamagedFontPart(std::string_view dictionary, int depth) const;
  bool isDamaged(const StoredObject& resource, std::string_view inherited, int depth);

  StoredObjects objects_;
  bool isEncrypted_;
  std::vector<Page> pages_;
  std::unordered_map<uint32_t, bool> damagedResources_;  // By number.
};

}  // namespace pincer

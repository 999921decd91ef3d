#pragma once

#include <utility>
#include <vector>

#include "pdf/file/repair.h"
#include "pdf/file/stored_objects.h"
#include "pdf/handles.h"

namespace pincer {

// Hands PDFium the bytes of a file, and so learns which streams it loads.
class FileReader {
 public:
  explicit FileReader(PatchedFile file);
  FileReader(const FileReader&) = delete;

  // Null if PDFium refuses it. This must outlive the document.
  OwnedDocument open(const char* password);

  std::string_view body() const { return file_.body; }

  // Those since the last call. PDFium loads each stream once for a document.
  std::vector<StoredObject> takeLoadedStreams() { return std::exchange(loadedStreams_, {}); }
  // PDFium looked for an object where there are only zeros, as an unfinished download or a bad disk leaves them.
  bool hasReadZeros() const { return hasReadZeros_; }

 private:
  bool read(size_t position, char* buffer, size_t size);

  PatchedFile file_;
  FPDF_FILEACCESS access_;
  std::vector<StoredObject> loadedStreams_;
  bool hasReadZeros_ = false;
};

}  // namespace pincer

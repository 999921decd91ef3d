#include "pdf/file_reader.h"

namespace pincer {
namespace {

constexpr char kZeros[16] = {};

}  // namespace

FileReader::FileReader(PatchedFile file) : file_(std::move(file)) {
  const auto read = [](void* self, unsigned long position, unsigned char* buffer, unsigned long size) -> int {
    return static_cast<FileReader*>(self)->read(position, reinterpret_cast<char*>(buffer), size);
  };
  access_ = {static_cast<unsigned long>(file_.before.size() + file_.body.size() + file_.after.size()), read, this};
}

OwnedDocument FileReader::open(const char* password) {
  OwnedDocument document(FPDF_LoadCustomDocument(&access_, password));
  // One password often goes with several files, and must not lock those that need none.
  if (!document && *password && FPDF_GetLastError() == FPDF_ERR_PASSWORD) {
    document.reset(FPDF_LoadCustomDocument(&access_, nullptr));
  }
  loadedStreams_.clear();
  hasReadZeros_ = false;
  return document;
}

bool FileReader::read(size_t position, char* buffer, size_t size) {
  // PDFium asks for a stream's data in one piece.
  if (position >= file_.before.size() && position + size <= file_.before.size() + file_.body.size()) {
    const size_t start = position - file_.before.size();
    if (const auto stream = streamAt(file_.body, start, size)) {
      loadedStreams_.push_back(*stream);
    } else {
      hasReadZeros_ |= file_.body.substr(start).starts_with(std::string_view(kZeros, sizeof kZeros));
    }
  }
  for (const std::string_view part : {std::string_view(file_.before), file_.body, std::string_view(file_.after)}) {
    const size_t skipped = std::min(position, part.size());
    const size_t copied = part.copy(buffer, size, skipped);
    position -= skipped;
    buffer += copied;
    size -= copied;
  }
  return size == 0;
}

}  // namespace pincer

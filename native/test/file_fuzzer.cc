// Feeds any bytes to our own readers of a PDF's syntax, which repair files, check pages and find images.
#include <algorithm>

#include "pdf/file/object_index.h"
#include "pdf/file/page_check.h"
#include "pdf/file/repair.h"

extern "C" __attribute__((visibility("default"))) int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace pincer;
  const std::string_view file(reinterpret_cast<const char*>(data), size);
  endsEarly(file);
  pointsToItsTable(file);
  withLineEndsRestored(file);
  withTrailer(withHeader(file));
  streamAt(file, size / 2, size / 4);
  PageCheck check(file, false);
  for (size_t page = 0; page < std::min<size_t>(check.pageCount(), 8); page++) check.check(page);
  const ObjectIndex objects(file);
  objects.lookUp("<</Key 1 0 R>>", "/Key");
  objects.imagesStoredAs(file.substr(size / 2, size / 4));
  return 0;
}

#include "pdf/file/repair.h"

#include <algorithm>

#include "pdf/file/stored_objects.h"
#include "pdf/file/tokens.h"
#include "pdf/syntax.h"

namespace pincer {
namespace {

// PDFium looks for the header this far from the start, and for the last table's offset this far from the end.
constexpr size_t kHeaderWindow = 1024 + 4;
constexpr size_t kTrailerWindow = 4096;
// The highest number that every version of PDFium accepts, which a real object is unlikely to have.
constexpr std::string_view kSuppliedCatalog = "1048575 0";

std::string referenceTo(const StoredObject& object) {
  return std::to_string(object.number) + " " + std::to_string(object.generation) + " R";
}

bool isRootOfPages(std::string_view value) {
  return entryOf(value, "/Type") == "/Pages" && entryOf(value, "/Parent").empty();
}

bool isInformation(std::string_view value) {
  return !entryOf(value, "/Producer").empty() && entryOf(value, "/Type").empty();
}

// The first half of /ID, which is part of an older cipher's key.
std::string_view findFileId(std::string_view file) {
  for (size_t at = file.size(); at > 0 && (at = file.rfind("/ID", at - 1)) != file.npos;) {
    std::string_view rest = file.substr(at + 3, kTrailerWindow);
    const std::string_view id = takeToken(rest) == "[" ? takeToken(rest) : "";
    if (id.ends_with('>') || id.ends_with(')')) return id;
  }
  return {};
}

bool startsTableOrObject(std::string_view text) {
  const std::string_view first = takeToken(text);
  if (!first.empty() && std::string_view("xref").starts_with(first)) return true;
  if (toNumber(first).value_or(0) == 0) return false;
  const std::string_view second = takeToken(text);
  return second.empty() || (toNumber(second) && std::string_view("obj").starts_with(takeToken(text)));
}

}  // namespace

std::string withLineEndsRestored(std::string_view file) {
  std::string restored;
  for (size_t end; (end = file.find('\n')) != file.npos; file.remove_prefix(end + 1)) {
    if (end == 0 || file[end - 1] != '\r') return {};
    restored.append(file.substr(0, end - 1)) += '\n';
  }
  return restored.empty() ? restored : restored.append(file);
}

PatchedFile withHeader(std::string_view file) {
  if (file.substr(0, kHeaderWindow).find("%PDF") != file.npos) return {"", file, ""};
  // One that follows the first object belongs to an attached file.
  const size_t header = findFrom(file, "%PDF-", 0);
  if (header < findFrom(file, "endobj", 0)) return {"", file.substr(header), ""};
  return {"%PDF-1.7\n", file, ""};
}

std::optional<PatchedFile> withTrailer(const PatchedFile& file) {
  const StoredObjects objects(file.body);
  std::string after = objects.endsInStream() ? "\nendstream\nendobj\n" : "\nendobj\n";
  std::string entries;
  const StoredObject* catalog = objects.catalog();
  if (catalog && !objects.lookUp(catalog->value, "/Pages").empty()) {
    entries = "/Root " + referenceTo(*catalog);
  } else if (const StoredObject* pages = objects.findLast(isRootOfPages)) {
    after += std::string(kSuppliedCatalog) + " obj <</Type/Catalog/Pages " + referenceTo(*pages) + ">> endobj\n";
    entries = "/Root " + std::string(kSuppliedCatalog) + " R";
  } else {
    return {};
  }
  if (const StoredObject* information = objects.findLast(isInformation))
    entries += "/Info " + referenceTo(*information);
  if (const std::string encryption(objects.encryption()); !encryption.empty()) {
    const std::string id(findFileId(file.body));
    if (id.empty() && toNumber(entryOf(encryption, "/R")).value_or(0) < 5) return {};
    entries += "/Encrypt " + encryption + "/ID[" + id + id + "]";
  }
  // An offset of 0 makes PDFium look for the objects itself.
  after += "trailer <<" + entries + ">>\nstartxref\n0\n%%EOF\n";
  return PatchedFile{file.before, file.body.substr(0, objects.end()), after};
}

bool pointsToItsTable(std::string_view file) {
  std::string_view rest = file.substr(std::min(file.rfind("startxref"), file.size()));
  takeToken(rest);
  const size_t offset = toNumber(takeToken(rest)).value_or(file.size()) + std::min(file.find("%PDF"), kHeaderWindow);
  return startsTableOrObject(file.substr(std::min(offset, file.size())));
}

bool endsEarly(std::string_view file) {
  constexpr std::string_view kEndMarker = "%%EOF";
  const size_t marker = file.rfind(kEndMarker);
  if (marker != file.npos) {
    const std::string_view rest = file.substr(marker + kEndMarker.size());
    return startsTableOrObject(rest) || rest.find("endobj") != rest.npos;
  }
  // Files that are written by hand often stop after the trailer.
  const size_t trailer = file.rfind("trailer");
  std::string_view last = trailer == file.npos ? "" : file.substr(trailer + 7);
  return entryOf(takeValue(last), "/Root").empty() || !takeToken(last).empty();
}

}  // namespace pincer

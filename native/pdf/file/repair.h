// PDFium rebuilds a lost cross-reference table by itself, but only in a file that has a header and a trailer.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pincer {

// A stretch of the real file, between what had to be supplied.
struct PatchedFile {
  std::string before;
  std::string_view body;
  std::string after;
};

// The file as it was before a transfer in text mode made each LF a CRLF. Empty if it has any other LF, or none.
std::string withLineEndsRestored(std::string_view file);

// The file from its header on, if that lies further in than PDFium looks, or with a header if it has none.
PatchedFile withHeader(std::string_view file);

// Its whole objects, and a trailer made from them. Nothing if they have no tree of pages, or cannot be decrypted.
std::optional<PatchedFile> withTrailer(const PatchedFile& file);

// Whether its last "startxref" leads to the start of a table or an object, as it does unless bytes were added or lost.
bool pointsToItsTable(std::string_view file);

// It ends before its end marker, or in the middle of an update that follows one.
bool endsEarly(std::string_view file);

}  // namespace pincer

#include "pdf/document.h"

#include <cctype>
#include <string_view>
#include <unordered_set>

#include "pdf/transfer_functions.h"
#include "protocol/messages.h"

namespace pincer {
namespace {

// How far from its start a header may lie, and from its end the end marker.
constexpr size_t kHeaderWindow = 1024 + 5;
constexpr size_t kTrailerWindow = 1024;

// Far above any real one. A small file could otherwise repeat an enormous name on every page.
constexpr size_t kLongestLabel = 100;
constexpr size_t kLongestName = 500;
constexpr size_t kLongestMetadata = 100'000;
constexpr int kMostAttachmentNames = 50;

constexpr size_t kLongOutline = 64;
// A small file can claim a million pages.
constexpr int kMostPagesMet = 100'000;

std::u16string shortened(const std::u16string& text, size_t length) {
  return text.size() <= length ? text : text.substr(0, length - 1) + u'\u2026';
}

bool sawPortfolio = false;
UNSUPPORT_INFO featureListener{
    1, [](UNSUPPORT_INFO*, int feature) { sawPortfolio |= feature == FPDF_UNSP_DOC_PORTABLECOLLECTION; }};

std::string_view asText(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool lacksEnd(std::string_view file) {
  file = file.substr(0, file.find_last_not_of(std::string_view("\0 \r\n", 4)) + 1);
  const std::string_view tail = file.substr(file.size() - std::min(file.size(), kTrailerWindow));
  return tail.find("%%EOF") == tail.npos && tail.find("/Root") == tail.npos;
}

const char* diagnose(std::string_view file) {
  if (file.empty()) return "the file is empty";
  if (file.substr(0, kHeaderWindow).find("%PDF") == file.npos) return "it has no PDF header";
  return lacksEnd(file) ? "the file is cut short" : "its structure is damaged, or it has no pages";
}

}  // namespace

Document::Document(std::span<const uint8_t> bytes, const char* password) : bytes_(bytes) {
  FSDK_SetUnSpObjProcessHandler(&featureListener);
  sawPortfolio = false;
  document_.reset(FPDF_LoadMemDocument64(bytes.data(), bytes.size(), password));
  // One password often goes with several files, and must not lock those that need none.
  if (!document_ && *password && FPDF_GetLastError() == FPDF_ERR_PASSWORD) {
    document_.reset(FPDF_LoadMemDocument64(bytes.data(), bytes.size(), nullptr));
  }
  isPortfolio_ = sawPortfolio;
  if (document_) return;
  switch (FPDF_GetLastError()) {
    case FPDF_ERR_PASSWORD:
      throw Failure(Status::Password, *password ? "the password given does not open it" : "no password was given");
    case FPDF_ERR_SECURITY:
      throw Failure(Status::Security, "it is protected by a certificate or a rights server");
    default:
      throw Failure(Status::Format, diagnose(asText(bytes)));
  }
}

FPDF_FORMHANDLE Document::form() {
  if (!form_) form_.reset(FPDFDOC_InitFormFillEnvironment(handle(), &formCallbacks_));
  return form_.get();
}

const StreamIndex* Document::streams() {
  if (!std::exchange(triedStreams_, true) && !isEncrypted()) {
    streams_.emplace(asText(bytes_));
    if (mayHaveTransferFunction(asText(bytes_), *streams_)) streams_.reset();
  }
  return streams_ ? &*streams_ : nullptr;
}

OwnedPage Document::loadPage(int index) const {
  if (index < 0 || index >= pageCount()) throw Failure(Status::PageRange, "");
  OwnedPage page(FPDF_LoadPage(handle(), index));
  if (!page)
    throw Failure(Status::PageFailed, isCutShort() ? "the file is cut short" : "the page is missing or damaged");
  return page;
}

PageSize Document::pageSize(int index) const {
  FS_SIZEF size{};
  FPDF_GetPageSizeByIndexF(handle(), index, &size);
  return {size.width, size.height};
}

std::u16string Document::pageLabel(int index) const {
  return shortened(readString(FPDF_GetPageLabel, handle(), index), kLongestLabel);
}

std::u16string Document::metadata(const char* tag) const {
  return shortened(readString(FPDF_GetMetaText, handle(), tag), kLongestMetadata);
}

bool Document::isCutShort() const {
  return !FPDF_DocumentHasValidCrossReferenceTable(handle()) && lacksEnd(asText(bytes_));
}

std::vector<std::u16string> Document::attachmentNames() const {
  std::vector<std::u16string> names;
  for (int index = 0, count = std::min(attachmentCount(), kMostAttachmentNames); index < count; index++) {
    names.push_back(
        shortened(readString(FPDFAttachment_GetName, FPDFDoc_GetAttachment(handle(), index)), kLongestName));
  }
  return names;
}

std::vector<Bookmark> Document::bookmarks() const {
  std::vector<Bookmark> result;
  std::unordered_set<FPDF_BOOKMARK> seen;  // Outlines may loop.
  std::vector<std::pair<FPDF_BOOKMARK, int>> stack{{FPDFBookmark_GetFirstChild(handle(), nullptr), 1}};
  while (!stack.empty()) {
    const auto [bookmark, level] = stack.back();
    stack.pop_back();
    if (!bookmark || !seen.insert(bookmark).second) continue;
    // PDFium searches the page tree from its start for each page that it has not met, so a long outline meets them all.
    if (result.size() == kLongOutline) {
      for (int index = 0; index < std::min(pageCount(), kMostPagesMet); index++) pageSize(index);
    }
    const FPDF_ACTION action = FPDFBookmark_GetAction(bookmark);
    const bool isLocal = !action || FPDFAction_GetType(action) == PDFACTION_GOTO;
    const FPDF_DEST target = isLocal ? FPDFBookmark_GetDest(handle(), bookmark) : nullptr;
    const int page = target ? FPDFDest_GetDestPageIndex(handle(), target) : -1;
    result.push_back(
        {shortened(readString(FPDFBookmark_GetTitle, bookmark), kLongestName), level, page < pageCount() ? page : -1});
    stack.push_back({FPDFBookmark_GetNextSibling(handle(), bookmark), level});
    stack.push_back({FPDFBookmark_GetFirstChild(handle(), bookmark), level + 1});
  }
  return result;
}

std::string Document::xfaData() const {
  if (FPDF_GetFormType(handle()) < FORMTYPE_XFA_FULL) return {};
  const int count = FPDF_GetXFAPacketCount(handle());
  for (int index = 0; index < count; index++) {
    // A form in one stream has one nameless packet.
    if (count > 1 && readBytes(FPDF_GetXFAPacketName, handle(), index) != "datasets") continue;
    unsigned long size = 0;
    FPDF_GetXFAPacketContent(handle(), index, nullptr, 0, &size);
    std::string xml(size, 0);
    FPDF_GetXFAPacketContent(handle(), index, xml.data(), size, &size);
    // The rest of the packet is schemas and pick lists, often a hundred times the size.
    size_t start = 0;
    do start = xml.find("<xfa:data", start + 1);
    while (start != xml.npos && std::isalpha(static_cast<unsigned char>(xml[start + 9])));
    return start == xml.npos ? "" : xml.substr(start, xml.find("</xfa:datasets", start) - start);
  }
  return {};
}

}  // namespace pincer

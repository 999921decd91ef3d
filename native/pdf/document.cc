#include "pdf/document.h"

#include <cctype>
#include <string_view>
#include <unordered_set>

#include "pdf/objects/page_objects.h"
#include "protocol/messages.h"

namespace pincer {
namespace {

// Far above any real one. A small file could otherwise repeat an enormous name on every page.
constexpr size_t kMaxLabelLength = 100;
constexpr size_t kMaxNameLength = 500;
constexpr size_t kMaxMetadataLength = 100'000;
constexpr int kMaxAttachmentNames = 50;

constexpr size_t kLongOutline = 64;
// A small file can claim a million pages.
constexpr int kMaxPagesPreloaded = 100'000;

std::u16string shortened(const std::u16string& text, size_t length) {
  return text.size() <= length ? text : text.substr(0, length - 1) + u'\u2026';
}

bool sawPortfolio = false;
UNSUPPORT_INFO featureListener{
    1, [](UNSUPPORT_INFO*, int feature) { sawPortfolio |= feature == FPDF_UNSP_DOC_PORTABLECOLLECTION; }};

std::string_view asText(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

const char* diagnose(std::string_view file) {
  if (file.empty()) return "the file is empty";
  if (!withHeader(file).before.empty()) return "it has no PDF header";
  return endsEarly(file) ? "the file is cut short" : "its structure is damaged, or it has no pages";
}

// PDFium blames the password for any encryption that it cannot set up.
Failure explainPasswordError(std::string_view file, bool hasPassword) {
  const StoredObjects objects(file);
  const std::string_view encryption = objects.encryption();
  const auto entry = [&](std::string_view key) { return objects.lookUp(encryption, key); };
  if (entry("/StmF") != entry("/StrF")) {
    return {Status::Security, "its strings and its streams are encrypted in different ways, which is not supported"};
  }
  if (!encryption.empty() && (entry("/O").empty() || entry("/U").empty())) return {Status::Format, diagnose(file)};
  const std::string reason = hasPassword ? "the password given does not open it" : "no password was given";
  return {Status::Password,
          pointsToItsTable(file) ? reason : reason + ", and the file is damaged, which may be the cause"};
}

bool showsTextOrImage(FPDF_PAGE page) {
  bool found = false;
  forEachObject(page, [&](const PageObject& object) {
    found |= object.type == FPDF_PAGEOBJ_TEXT || object.type == FPDF_PAGEOBJ_IMAGE;
  });
  return found;
}

}  // namespace

Document::Document(std::span<const uint8_t> bytes, const char* password) : bytes_(asText(bytes)) {
  const PatchedFile file = withHeader(bytes_);
  const bool isCutShort = endsEarly(bytes_);
  unsigned long error = open(file, password);
  bool isRepaired = !file.before.empty() || file.body.size() < bytes_.size() || !hasValidTable();
  if (!hasValidTable() && !(restored_ = withLineEndsRestored(file.body)).empty()) {
    // Only the right line ends make all its offsets come true.
    error = open(withHeader(restored_), password);
    if (hasValidTable()) bytes_ = restored_;
    if (!hasValidTable()) error = open(file, password);
  }
  // A trailer that is cut within its /ID gives the wrong key, and so a password error.
  if (document_ ? pageCount() == 0 : error == FPDF_ERR_FORMAT || isCutShort) {
    if (const auto repaired = withTrailer(file)) {
      error = open(*repaired, password);
      isRepaired |= document_ && pageCount() > 0;
    } else if (isCutShort) {
      error = FPDF_ERR_FORMAT;
    }
  }
  if (!document_ && error == FPDF_ERR_PASSWORD) throw explainPasswordError(file.body, *password);
  if (!document_ && error == FPDF_ERR_SECURITY) {
    throw Failure(Status::Security, "it is protected by a certificate or a rights server");
  }
  if (!document_) throw Failure(Status::Format, diagnose(bytes_));

  damage_ = isCutShort ? FileDamage::CutShort : (isRepaired ? FileDamage::Repaired : FileDamage::None);
  pageDamage_.emplace(handle(), *file_, damage_ != FileDamage::None);
}

unsigned long Document::open(const PatchedFile& file, const char* password) {
  FSDK_SetUnSpObjProcessHandler(&featureListener);
  sawPortfolio = false;
  document_.reset();
  document_ = file_.emplace(file).open(password);
  isPortfolio_ = sawPortfolio;
  return FPDF_GetLastError();
}

FPDF_FORMHANDLE Document::form() {
  if (!form_) form_.reset(FPDFDOC_InitFormFillEnvironment(handle(), &formCallbacks_));
  return form_.get();
}

ImageStore* Document::images() {
  if (!std::exchange(triedImages_, true) && !isEncrypted()) {
    const ObjectIndex& objects = images_.emplace(bytes_).objects();
    if (!objects.isComplete() || objects.features().transferFunctions) images_.reset();
  }
  return images_ ? &*images_ : nullptr;
}

OwnedPage Document::loadPage(int index) const {
  if (index < 0 || index >= pageCount()) throw Failure(Status::PageRange, "");
  OwnedPage page(FPDF_LoadPage(handle(), index));
  if (!page)
    throw Failure(Status::PageFailed, isCutShort() ? "the file is cut short" : "the page is missing or damaged");
  if (pageDamage_->isDamaged(index, FPDFPage_CountObjects(page.get()) == 0) && !showsTextOrImage(page.get())) {
    throw Failure(Status::PageFailed, isCutShort() ? "the file is cut short" : "its content is missing or damaged");
  }
  return page;
}

PageSize Document::pageSize(int index) const {
  FS_SIZEF size{};
  FPDF_GetPageSizeByIndexF(handle(), index, &size);
  return {size.width, size.height};
}

std::u16string Document::pageLabel(int index) const {
  return shortened(readString(FPDF_GetPageLabel, handle(), index), kMaxLabelLength);
}

std::u16string Document::metadata(const char* tag) const {
  return shortened(readString(FPDF_GetMetaText, handle(), tag), kMaxMetadataLength);
}

std::vector<std::u16string> Document::attachmentNames() const {
  std::vector<std::u16string> names;
  for (int index = 0, count = std::min(attachmentCount(), kMaxAttachmentNames); index < count; index++) {
    names.push_back(
        shortened(readString(FPDFAttachment_GetName, FPDFDoc_GetAttachment(handle(), index)), kMaxNameLength));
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
    // PDFium searches the page tree from its start for each page that it has not loaded, so a long outline loads them
    // all.
    if (result.size() == kLongOutline) {
      for (int index = 0; index < std::min(pageCount(), kMaxPagesPreloaded); index++) pageSize(index);
    }
    const FPDF_ACTION action = FPDFBookmark_GetAction(bookmark);
    const bool isLocal = !action || FPDFAction_GetType(action) == PDFACTION_GOTO;
    const FPDF_DEST target = isLocal ? FPDFBookmark_GetDest(handle(), bookmark) : nullptr;
    const int page = target ? FPDFDest_GetDestPageIndex(handle(), target) : -1;
    result.push_back({shortened(readString(FPDFBookmark_GetTitle, bookmark), kMaxNameLength), level,
                      page < pageCount() ? page : -1});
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

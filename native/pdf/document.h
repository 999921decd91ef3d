#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pdf/drawing/image_store.h"
#include "pdf/handles.h"
#include "pdf/page_damage.h"

namespace pincer {

struct PageSize {
  float widthPoints;
  float heightPoints;
};

struct Bookmark {
  std::u16string title;
  int level;  // From 1.
  int page;   // From 0; -1 if it leads to no page of this document.
};

// Repaired: its header, trailer or table of objects was missing or wrong, and it was pieced together.
enum class FileDamage { None, CutShort, Repaired };

// An open PDF. Pages count from 0.
class Document {
 public:
  // `bytes` must outlive the document.
  Document(std::span<const uint8_t> bytes, const char* password);
  Document(const Document&) = delete;

  FPDF_DOCUMENT handle() const { return document_.get(); }
  // Made on first use, since it parses every field. Null if PDFium cannot make it.
  FPDF_FORMHANDLE form();

  int pageCount() const { return FPDF_GetPageCount(handle()); }
  // Throws rather than give an empty page for content that is missing or cannot be decoded.
  OwnedPage loadPage(int index) const;
  // Of a page that has been read: what it gave may be only a part, or wrong.
  bool isPageDamaged(int index) const { return pageDamage_->isDamaged(index, false); }
  // After the page's rotation, without parsing its content. Zero if the page is broken.
  PageSize pageSize(int index) const;
  std::u16string pageLabel(int index) const;

  std::u16string metadata(const char* tag) const;
  bool isEncrypted() const { return FPDF_GetSecurityHandlerRevision(handle()) != -1; }
  bool isPortfolio() const { return isPortfolio_; }
  bool isCutShort() const { return damage_ == FileDamage::CutShort; }
  bool isRepaired() const { return damage_ == FileDamage::Repaired; }
  int attachmentCount() const { return FPDFDoc_GetAttachmentCount(handle()); }
  // Of the first few only.
  std::vector<std::u16string> attachmentNames() const;
  std::vector<Bookmark> bookmarks() const;

  // A dynamic XFA form's pages hold only a notice for viewers that cannot lay it out.
  bool isDynamicXfa() const { return FPDF_GetFormType(handle()) == FORMTYPE_XFA_FULL; }
  // The xfa:data element, which holds an XFA form's values. Empty if there is none.
  std::string xfaData() const;

  // Null if PDFium may draw images otherwise than their streams say: the file is encrypted, or has a transfer function.
  // Made on first use.
  ImageStore* images();

 private:
  // Returns PDFium's error, which means something only if the document is then null.
  unsigned long open(const PatchedFile& file, const char* password);
  bool hasValidTable() const { return document_ && FPDF_DocumentHasValidCrossReferenceTable(handle()); }

  std::string restored_;
  std::string_view bytes_;  // The caller's, or those restored from them.
  std::optional<FileReader> file_;
  OwnedDocument document_;
  FileDamage damage_ = FileDamage::None;
  mutable std::optional<PageDamage> pageDamage_;
  FPDF_FORMFILLINFO formCallbacks_{2, {}};
  OwnedForm form_;
  std::optional<ImageStore> images_;
  bool triedImages_ = false;
  bool isPortfolio_ = false;
};

}  // namespace pincer

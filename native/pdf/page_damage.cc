#include "pdf/page_damage.h"

#include "pdf/file/stream_data.h"
#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// Content, forms, maps to Unicode and packed objects, as against images, font programs and colour profiles.
bool bearsOnText(std::string_view dictionary) {
  bool isObjectStream = false;
  bool hasCount = false;
  for (const auto& [key, value] : entriesOf(dictionary)) {
    if (key == "/Length1" || (key == "/Subtype" && value != "/Form")) return false;
    isObjectStream |= value == "/ObjStm";
    hasCount |= key == "/N";
  }
  return isObjectStream || !hasCount;
}

struct MemoryWriter : FPDF_FILEWRITE {
  MemoryWriter() : FPDF_FILEWRITE{1, append} {}

  static int append(FPDF_FILEWRITE* self, const void* data, unsigned long size) {
    static_cast<MemoryWriter*>(self)->bytes.append(static_cast<const char*>(data), size);
    return true;
  }

  std::string bytes;
};

}  // namespace

PageDamage::PageDamage(FPDF_DOCUMENT document, FileReader& file, bool isInDoubt)
    : document_(document),
      file_(file),
      isEncrypted_(FPDF_GetSecurityHandlerRevision(document) != -1),
      isInDoubt_(isInDoubt) {}

bool PageDamage::isDamaged(int index, bool isEmpty) {
  const bool isPlainlyBlank = checkLoadedStreams(isEmpty);
  if (!isInDoubt_ && (!isEmpty || isPlainlyBlank)) return false;
  if (!examined_.contains(index)) {
    const PageCondition condition = examine(index);
    examined_[index] = condition.isDamaged || (isEmpty && condition.paints);
  }
  return examined_[index];
}

// True if the page is empty and its content is seen to be so, which spares a search of the whole file.
bool PageDamage::checkLoadedStreams(bool isEmpty) {
  const auto streams = file_.takeLoadedStreams();
  if (isEncrypted_ || isInDoubt_) return false;
  std::string content;
  size_t contentStreams = 0;
  for (const StoredObject& stream : streams) {
    if (!bearsOnText(stream.value)) continue;
    const bool isContent = isEmpty && entryOf(stream.value, "/Type").empty();
    const Decoding result =
        decodeStream(entryOf(stream.value, "/Filter"), *stream.data, isContent ? &content : nullptr);
    isInDoubt_ |= result == Decoding::Damaged;
    contentStreams += isContent;
  }
  return contentStreams > 0 && !paints(content);
}

PageCondition PageDamage::examine(int index) {
  if (!check_) check_.emplace(file_.body(), isEncrypted_);
  // The pages of a tree that is malformed, or packed and encrypted, cannot be matched with PDFium's.
  const bool isMatched = check_->pageCount() == static_cast<size_t>(FPDF_GetPageCount(document_));
  const PageCondition condition = isMatched ? check_->check(index) : PageCondition{};
  if (condition.isDamaged || (isMatched && !isEncrypted_)) return condition;
  PageCondition copied = examineCopy(index);
  copied.isDamaged |= !isMatched && isInDoubt_ && copied.lacksContent;
  return copied;
}

// PDFium's own copy of the page has its streams decrypted, but not decoded. It drops references that lead nowhere.
PageCondition PageDamage::examineCopy(int index) const {
  const OwnedDocument copy(FPDF_CreateNewDocument());
  MemoryWriter writer;
  if (!FPDF_ImportPagesByIndex(copy.get(), document_, &index, 1, 0) || !FPDF_SaveAsCopy(copy.get(), &writer, 0))
    return {};
  PageCheck check(writer.bytes, false);
  return check.pageCount() == 1 ? check.check(0) : PageCondition{};
}

}  // namespace pincer

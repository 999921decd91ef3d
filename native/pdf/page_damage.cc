#include "pdf/page_damage.h"

#include "pdf/file/stream_data.h"
#include "pdf/file/tokens.h"
#include "pdf/syntax.h"

namespace pincer {
namespace {

// Compressed or encrypted data hardly ever have so many in a row, and a lost block of a disk or a download does.
constexpr char kZeros[128] = {};

enum class StreamKind { Content, Font, Other };

// Content includes forms, maps to Unicode and packed objects. Images and colour profiles do not bear on text.
StreamKind kindOf(std::string_view dictionary) {
  StreamKind kind = StreamKind::Content;
  for (const auto& [key, value] : entriesOf(dictionary)) {
    if (value == "/ObjStm" || value == "/Form") return StreamKind::Content;
    if (key == "/N" || value == "/Image") return StreamKind::Other;
    if (key == "/Length1" || key == "/Subtype") kind = StreamKind::Font;
  }
  return kind;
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
  isInDoubt_ |= file_.hasReadZeros();
  if (isInDoubt_) return false;
  std::string content;
  size_t contentStreams = 0;
  for (const StoredObject& stream : streams) {
    const StreamKind kind = kindOf(stream.value);
    if (kind == StreamKind::Other) continue;
    // Decoding every font again would slow all healthy files, and encrypted data cannot be decoded here.
    if (kind == StreamKind::Font || isEncrypted_) {
      const bool isEncoded = isEncrypted_ || !entryOf(stream.value, "/Filter").empty();
      isInDoubt_ |= isEncoded && findFrom(*stream.data, {kZeros, sizeof kZeros}, 0) != std::string_view::npos;
      continue;
    }
    const bool isKept = isEmpty && entryOf(stream.value, "/Type").empty();
    const Decoding result = decodeStream(entryOf(stream.value, "/Filter"), *stream.data, isKept ? &content : nullptr);
    isInDoubt_ |= result == Decoding::Damaged;
    contentStreams += isKept;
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

#include "pdf/links.h"

#include "pdf/handles.h"
#include "pdf/objects/page_objects.h"

namespace pincer {
namespace {

constexpr size_t kMaxAddressBytes = 4096;

// An address is bytes. All but printable ASCII is percent-encoded, so none can end a link or pass for a mark.
std::u16string toAddress(std::string_view bytes) {
  std::u16string address;
  for (const unsigned char byte : bytes.substr(0, bytes.find_last_not_of(" \r\n") + 1)) {
    if (byte > ' ' && byte < 0x7f) {
      address += byte;
    } else if (!address.empty()) {
      address += {u'%', u"0123456789ABCDEF"[byte >> 4], u"0123456789ABCDEF"[byte & 15]};
    }
  }
  return address;
}

}  // namespace

std::vector<layout::Link> readLinks(FPDF_DOCUMENT document, FPDF_PAGE page, const Box& bounds) {
  std::vector<layout::Link> links;
  FPDF_LINK link = nullptr;
  for (int position = 0; FPDFLink_Enumerate(page, &position, &link);) {
    const FPDF_ACTION action = FPDFLink_GetAction(link);
    FS_RECTF rect{};
    if (!action || !FPDFLink_GetAnnotRect(link, &rect) || !(toBox(rect).area() < bounds.area() / 2)) continue;
    const std::string address = readBytes(FPDFAction_GetURIPath, document, action);
    if (!address.empty() && address.size() <= kMaxAddressBytes) links.push_back({toBox(rect), toAddress(address)});
  }
  return links;
}

}  // namespace pincer

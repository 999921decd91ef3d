#include "pdf/file/stream_data.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>

#include "pdf/file/tokens.h"

namespace pincer {
namespace {

// Far above any real content stream or stream of objects.
constexpr size_t kMaxDecodedBytes = size_t{64} << 20;
constexpr size_t kChunkBytes = size_t{256} << 10;
// Some writers flush a stream and never finish it. That loses nothing, and leaves this at its end.
constexpr std::string_view kFlushMark{"\0\0\xff\xff", 4};

constexpr std::array<std::string_view, 11> kOtherFilters{
    "/ASCIIHexDecode", "/AHx",          "/LZWDecode", "/LZW",       "/RunLengthDecode", "/RL",
    "/Crypt",          "/BrotliDecode", "/DCTDecode", "/JPXDecode", "/CCITTFaxDecode"};

Decoding inflate(std::string_view data, std::string* decoded) {
  static inflate_state state;
  static uint8_t chunk[kChunkBytes];
  isal_inflate_init(&state);
  state.crc_flag = ISAL_ZLIB;
  state.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(data.data()));
  state.avail_in = static_cast<uint32_t>(data.size());
  int result;
  do {
    if (state.total_out > kMaxDecodedBytes) return Decoding::Unknown;
    state.next_out = chunk;
    state.avail_out = kChunkBytes;
    result = isal_inflate(&state);
    if (decoded) decoded->append(reinterpret_cast<char*>(chunk), kChunkBytes - state.avail_out);
  } while (result == ISAL_DECOMP_OK && state.avail_out == 0 && state.block_state != ISAL_BLOCK_FINISH);
  if (result != ISAL_DECOMP_OK) return Decoding::Damaged;
  // A checksum that is left off is no sign of damage either.
  const bool hasEnded = state.block_state == ISAL_BLOCK_FINISH || state.block_state == ISAL_CHECKSUM_CHECK;
  return hasEnded || data.substr(0, data.find_last_not_of("\r\n") + 1).ends_with(kFlushMark) ? Decoding::Whole
                                                                                             : Decoding::Damaged;
}

// Five characters hold four bytes, and "z" four zeros.
Decoding decodeAscii85(std::string_view data, std::string& decoded) {
  uint32_t group = 0;
  int digits = 0;
  const auto flush = [&] {
    for (int missing = digits; missing < 5; missing++) group = group * 85 + 84;
    for (int index = 0; index < digits - 1; index++) decoded += static_cast<char>(group >> (24 - 8 * index));
    group = digits = 0;
  };
  for (const char byte : data.substr(0, data.find('~'))) {
    if (byte >= '!' && byte <= 'u') {
      group = group * 85 + (byte - '!');
      if (++digits == 5) flush();
    } else if (byte == 'z' && digits == 0) {
      decoded.append(4, 0);
    } else if (kPdfSpace.find(byte) == kPdfSpace.npos) {
      return Decoding::Damaged;
    }
  }
  flush();
  return Decoding::Whole;
}

}  // namespace

Decoding decodeStream(std::string_view filters, std::string_view data, std::string* decoded) {
  const auto names = filters == "null" ? std::vector<std::string_view>{} : elementsOf(filters);
  std::string stage;
  for (size_t index = 0; index < names.size() && !data.empty(); index++) {
    const bool isFlate = names[index] == "/FlateDecode" || names[index] == "/Fl";
    if (isFlate && index + 1 == names.size()) return inflate(data, decoded);
    if (!isFlate && names[index] != "/ASCII85Decode" && names[index] != "/A85") {
      const bool isKnown = std::ranges::count(kOtherFilters, names[index]) > 0 || toReference(names[index]);
      return isKnown ? Decoding::Unknown : Decoding::Damaged;
    }
    std::string next;
    const Decoding result = isFlate ? inflate(data, &next) : decodeAscii85(data, next);
    if (result != Decoding::Whole) return result;
    data = stage = std::move(next);
  }
  if (decoded) decoded->append(data);
  return Decoding::Whole;
}

}  // namespace pincer

#include "pdf/transfer_functions.h"

#include <isa-l/igzip_lib.h>

#include <memory>

#include "pdf/syntax.h"

namespace pincer {
namespace {

// Writers pack a few hundred objects into each stream.
constexpr uint32_t kMaxStreamBytes = 4 << 20;
// Some 50 ms of inflating, which is more than the scan path saves on most pages.
constexpr size_t kMaxUnpackedBytes = 32 << 20;
constexpr size_t kValueWindow = 64;

// A function is a dictionary or a reference, alone or in an array. /Identity and /Default are names, and so is
// whatever follows the /TR of a table's row in the structure tree.
bool namesFunction(std::string_view objects) {
  constexpr std::string_view kKey = "/TR";
  for (size_t at = 0; (at = findFrom(objects, kKey, at)) != objects.npos;) {
    at += kKey.size();
    at += objects.substr(at).starts_with('2');
    const std::string value = tightened(objects.substr(at, kValueWindow));
    std::string_view first = value;
    first.remove_prefix(first.starts_with('['));
    if (first.starts_with("<<")) return true;
    const size_t numberEnd = first.find_first_not_of("0123456789");
    if (numberEnd != first.npos && first.substr(numberEnd).starts_with(" 0 R")) return true;
  }
  return false;
}

}  // namespace

bool mayHaveTransferFunction(std::string_view file, const StreamIndex& streams) {
  if (namesFunction(file)) return true;
  const auto state = std::make_unique_for_overwrite<inflate_state>();
  const auto objects = std::make_unique_for_overwrite<char[]>(kMaxStreamBytes);
  size_t unpackedBytes = 0;
  for (const StoredStream& stream : streams.objectStreams()) {
    if (!stream.has("/Filter")) continue;
    if (!stream.isPlainlyDeflated()) return true;
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(stream.data.data()));
    state->avail_in = static_cast<uint32_t>(stream.data.size());
    state->next_out = reinterpret_cast<uint8_t*>(objects.get());
    state->avail_out = kMaxStreamBytes;
    if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK) return true;
    unpackedBytes += state->total_out;
    if (unpackedBytes > kMaxUnpackedBytes || namesFunction({objects.get(), state->total_out})) return true;
  }
  return false;
}

}  // namespace pincer

#include "image/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "image/channels.h"
#include "protocol/messages.h"

namespace pincer {
namespace {

constexpr size_t kStoredBlockBytes = 65535;
constexpr size_t kFramingBytes = 1024;
// Rows are packed, filtered and deflated in bands that stay in the processor's cache.
constexpr size_t kBandBytes = 256 << 10;
constexpr uint8_t kFilterNone = 0;
constexpr uint8_t kFilterUp = 2;

// Text deflates best as it is. Photographs, whose samples mostly differ a little from those above, want a filter.
PINCER_VECTORIZED bool isPhotographic(const uint8_t* row, const uint8_t* above, size_t size) {
  constexpr size_t kBlock = 128;  // Few enough to count in bytes, which is what makes the loop fast.
  size_t near = 0;
  size_t far = 0;
  for (size_t start = 0; start + kBlock <= size; start += kBlock) {
    uint8_t blockSame = 0;
    uint8_t blockClose = 0;
    for (size_t index = start; index < start + kBlock; index++) {
      blockSame += row[index] == above[index];
      blockClose += static_cast<uint8_t>(row[index] - above[index] + 16) <= 32;
    }
    near += blockClose - blockSame;
    far += kBlock - blockClose;
  }
  return near > far && near > size / 8;
}

PINCER_VECTORIZED void subtractRow(uint8_t* __restrict row, const uint8_t* __restrict above, size_t size) {
  for (size_t index = 0; index < size; index++) row[index] -= above[index];
}

uint8_t* putBigEndian(uint8_t* out, uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) *out++ = static_cast<uint8_t>(value >> shift);
  return out;
}

// `writeBody` gets the place for the chunk's data and returns its end.
template <typename WriteBody>
uint8_t* putChunk(uint8_t* out, const char* type, WriteBody writeBody) {
  std::memcpy(out + 4, type, 4);
  uint8_t* end = writeBody(out + 8);
  putBigEndian(out, static_cast<uint32_t>(end - out - 8));
  return putBigEndian(end, crc32_gzip_refl(0, out + 4, end - out - 4));
}

}  // namespace

PngEncoder::PngEncoder(const PixelView& pixels, bool compress, std::span<const uint32_t> rowOrder)
    : pixels_(pixels),
      rowOrder_(rowOrder),
      height_(rowOrder.empty() ? pixels.height : static_cast<uint32_t>(rowOrder.size())),
      compress_(compress),
      channels_(compress ? neededChannels(pixels) : 4) {
  if (maxBytes() > INT32_MAX) throw Failure(Status::Memory, "the image is too large for a PNG");
}

// Deflate falls back to stored blocks, which add a few bytes each.
size_t PngEncoder::maxBytes() const {
  const size_t size = pitch() * height_;
  return size + size / 256 + kFramingBytes;
}

size_t PngEncoder::write(std::span<uint8_t> out) const {
  uint8_t* next = std::copy_n("\x89PNG\r\n\x1a\n", 8, out.data());
  next = putChunk(next, "IHDR", [&](uint8_t* body) {
    const uint8_t colourType = channels_ == 1 ? 0 : (channels_ == 3 ? 2 : 6);
    const uint8_t format[] = {8, colourType, 0, 0, 0};
    return std::copy_n(format, sizeof format, putBigEndian(putBigEndian(body, pixels_.width), height_));
  });
  next = putChunk(next, "IDAT", [&](uint8_t* body) { return compress_ ? putDeflated(body) : putStored(body); });
  return putChunk(next, "IEND", [](uint8_t* body) { return body; }) - out.data();
}

void PngEncoder::putRow(uint32_t y, uint8_t* out) const {
  convertRow(pixels_, rowOrder_.empty() ? y : rowOrder_[y], channels_, out);
}

uint8_t* PngEncoder::putStored(uint8_t* out) const {
  *out++ = 0x78;
  *out++ = 0x01;
  std::vector<uint8_t> line(pitch(), kFilterNone);
  uint32_t checksum = 1;
  size_t left = pitch() * height_;
  size_t leftInBlock = 0;
  for (uint32_t y = 0; y < height_; y++) {
    putRow(y, &line[1]);
    checksum = isal_adler32(checksum, line.data(), line.size());
    for (std::span<const uint8_t> rest = line; !rest.empty();) {
      if (leftInBlock == 0) {
        leftInBlock = std::min(kStoredBlockBytes, left);
        left -= leftInBlock;
        *out++ = left == 0;
        for (const size_t byte : {leftInBlock, leftInBlock >> 8, ~leftInBlock, ~leftInBlock >> 8})
          *out++ = static_cast<uint8_t>(byte);
      }
      const size_t size = std::min(leftInBlock, rest.size());
      out = std::copy_n(rest.data(), size, out);
      rest = rest.subspan(size);
      leftInBlock -= size;
    }
  }
  return putBigEndian(out, checksum);
}

uint8_t* PngEncoder::putDeflated(uint8_t* out) const {
  const auto workspace = std::make_unique_for_overwrite<uint8_t[]>(ISAL_DEF_LVL2_DEFAULT);
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->level = 2;
  stream->level_buf = workspace.get();
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->next_out = out;
  stream->avail_out = static_cast<uint32_t>(maxBytes() - kFramingBytes / 2);

  // The band's first row is the unfiltered one above those being written.
  const uint32_t bandRows = static_cast<uint32_t>(kBandBytes / pitch() + 1);
  Image band(static_cast<uint32_t>(pitch()), bandRows + 1, 1);
  for (uint32_t top = 0; top < height_; top += bandRows) {
    const uint32_t count = std::min(bandRows, height_ - top);
    for (uint32_t row = top == 0 ? 1 : 0; row <= count; row++) {
      band.row(row)[0] = kFilterNone;
      putRow(top + row - 1, band.row(row) + 1);
    }
    for (uint32_t row = count; row > (top == 0 ? 1u : 0u); row--) {
      if (!isPhotographic(band.row(row) + 1, band.row(row - 1) + 1, pitch() - 1)) continue;
      band.row(row)[0] = kFilterUp;
      subtractRow(band.row(row) + 1, band.row(row - 1) + 1, pitch() - 1);
    }
    stream->next_in = band.row(1);
    stream->avail_in = static_cast<uint32_t>(count * pitch());
    stream->end_of_stream = top + count == height_;
    if (isal_deflate(stream.get()) != COMP_OK || stream->avail_in != 0) break;
  }
  if (stream->internal_state.state != ZSTATE_END) throw Failure(Status::PageFailed, "the PNG could not be written");
  return stream->next_out;
}

}  // namespace pincer

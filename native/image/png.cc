#include "image/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "protocol/messages.h"

namespace pincer {
namespace {

constexpr size_t kStoredBlockBytes = 65535;
constexpr uint8_t kFilterNone = 0;
constexpr uint8_t kFilterUp = 2;

uint32_t loadPixel(const uint8_t* rgba) {
  uint32_t pixel;
  std::memcpy(&pixel, rgba, 4);
  return pixel;
}

PINCER_VECTORIZED uint32_t neededChannels(const PixelView& rgba) {
  uint32_t colour = 0;
  for (uint32_t y = 0; y < rgba.height; y++) {
    const uint8_t* row = rgba.row(y);
    uint32_t common = ~0u;
    for (size_t x = 0; x < rgba.width; x++) {
      const uint32_t pixel = loadPixel(row + x * 4);
      common &= pixel;
      colour |= pixel ^ (pixel >> 8);
    }
    if (common >> 24 != 0xff) return 4;
  }
  return (colour & 0xffff) ? 3 : 1;
}

// May write one byte past the row.
PINCER_VECTORIZED void packRow(const uint8_t* __restrict rgba, size_t width, uint32_t channels,
                               uint8_t* __restrict out) {
  if (channels == 1) {
    for (size_t x = 0; x < width; x++) out[x] = static_cast<uint8_t>(loadPixel(rgba + x * 4));
  } else if (channels == 3) {
#pragma GCC unroll 8
    for (size_t x = 0; x < width; x++) std::memcpy(out + x * 3, rgba + x * 4, 4);
  } else {
    std::memcpy(out, rgba, width * 4);
  }
}

// Text deflates best as it is. Photographs, whose samples mostly differ a little from those above, want a filter.
PINCER_VECTORIZED bool isPhotographic(const uint8_t* row, const uint8_t* above, size_t size) {
  uint32_t near = 0;
  uint32_t far = 0;
  for (size_t index = 0; index < size; index++) {
    const uint8_t distance = std::max(row[index], above[index]) - std::min(row[index], above[index]);
    near += static_cast<uint8_t>(distance - 1) < 16;
    far += distance > 16;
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

uint8_t* putStored(uint8_t* out, std::span<const uint8_t> data) {
  *out++ = 0x78;
  *out++ = 0x01;
  for (size_t offset = 0; offset < data.size(); offset += kStoredBlockBytes) {
    const size_t size = std::min(kStoredBlockBytes, data.size() - offset);
    *out++ = offset + size == data.size();
    for (const size_t byte : {size, size >> 8, ~size, ~size >> 8}) *out++ = static_cast<uint8_t>(byte);
    out = std::copy_n(data.data() + offset, size, out);
  }
  return putBigEndian(out, isal_adler32(1, data.data(), data.size()));
}

uint8_t* putDeflated(uint8_t* out, const uint8_t* limit, std::span<const uint8_t> data) {
  const auto workspace = std::make_unique_for_overwrite<uint8_t[]>(ISAL_DEF_LVL2_DEFAULT);
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 2;
  stream->level_buf = workspace.get();
  stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = const_cast<uint8_t*>(data.data());
  stream->avail_in = static_cast<uint32_t>(data.size());
  stream->next_out = out;
  stream->avail_out = static_cast<uint32_t>(limit - out);
  if (isal_deflate_stateless(stream.get()) != COMP_OK)
    throw Failure(Status::PageFailed, "the PNG could not be written");
  return stream->next_out;
}

}  // namespace

PngEncoder::PngEncoder(const PixelView& rgba, bool compress)
    : width_(rgba.width), height_(rgba.height), compress_(compress), channels_(compress ? neededChannels(rgba) : 4) {
  const size_t rowBytes = size_t{width_} * channels_;
  const size_t pitch = rowBytes + 1;
  size_ = pitch * height_;
  if (maxBytes() > INT32_MAX) throw Failure(Status::Memory, "the image is too large for a PNG");
  scanlines_ = std::make_unique_for_overwrite<uint8_t[]>(size_ + 1);
  for (uint32_t y = 0; y < height_; y++) {
    scanlines_[y * pitch] = kFilterNone;
    packRow(rgba.row(y), width_, channels_, &scanlines_[y * pitch + 1]);
  }
  // Bottom up, so that the row above is still unfiltered.
  for (uint32_t y = height_ - 1; compress && y > 0; y--) {
    uint8_t* row = &scanlines_[y * pitch + 1];
    if (!isPhotographic(row, row - pitch, rowBytes)) continue;
    row[-1] = kFilterUp;
    subtractRow(row, row - pitch, rowBytes);
  }
}

// Deflate falls back to stored blocks, so they are the worst case.
size_t PngEncoder::maxBytes() const { return size_ + 5 * (size_ / kStoredBlockBytes + 1) + 1024; }

size_t PngEncoder::write(std::span<uint8_t> out) const {
  const std::span<const uint8_t> scanlines(scanlines_.get(), size_);
  uint8_t* next = std::copy_n("\x89PNG\r\n\x1a\n", 8, out.data());
  next = putChunk(next, "IHDR", [&](uint8_t* body) {
    const uint8_t colourType = channels_ == 1 ? 0 : channels_ == 3 ? 2 : 6;
    const uint8_t format[] = {8, colourType, 0, 0, 0};
    return std::copy_n(format, sizeof format, putBigEndian(putBigEndian(body, width_), height_));
  });
  next = putChunk(next, "IDAT", [&](uint8_t* body) {
    constexpr size_t kTailBytes = 16;  // This chunk's checksum, and IEND.
    return compress_ ? putDeflated(body, out.data() + maxBytes() - kTailBytes, scanlines) : putStored(body, scanlines);
  });
  return putChunk(next, "IEND", [](uint8_t* body) { return body; }) - out.data();
}

}  // namespace pincer

#include "image/resample.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace pincer {
namespace {

using Floats = float __attribute__((vector_size(16)));
constexpr uint32_t kLanes = 4;

// Through memcpy, since the address need not be aligned as a vector's.
Floats load(const float* from) {
  Floats floats;
  std::memcpy(&floats, from, sizeof floats);
  return floats;
}

PINCER_VECTORIZED void addRow(float* __restrict sums, const uint8_t* __restrict row, size_t size, float weight,
                              bool isFirst) {
  if (isFirst) {
    for (size_t index = 0; index < size; index++) sums[index] = row[index] * weight;
  } else {
    for (size_t index = 0; index < size; index++) sums[index] += row[index] * weight;
  }
}

PINCER_VECTORIZED void mixGrey(const float* __restrict sums, const Taps& taps, float* __restrict out) {
  for (size_t x = 0, count = taps.firsts.size(); x < count; x++) {
    const float* samples = sums + taps.firsts[x];
    const float* weights = taps.weightsAt(x);
    Floats total = load(samples) * load(weights);
    for (uint32_t group = 1; group < taps.width / kLanes; group++)
      total += load(samples + group * kLanes) * load(weights + group * kLanes);
    out[x] = (total[0] + total[1]) + (total[2] + total[3]);
  }
}

// A pixel's three samples go through one vector together. Its fourth lane is overwritten by the next pixel.
template <bool isBlueFirst>
[[gnu::always_inline]] inline void mixColourAs(const float* __restrict sums, const Taps& taps, uint32_t width,
                                               size_t pixelStep, float* __restrict out) {
  const float* weights = taps.weights.data();
  for (const uint32_t first : taps.firsts) {
    const auto sample = [&](size_t tap) { return load(sums + (first + tap) * pixelStep); };
    Floats total = sample(0) * weights[0] + sample(1) * weights[1];
    for (uint32_t tap = 2; tap < width; tap++) total += sample(tap) * weights[tap];
    if (isBlueFirst) total = Floats{total[2], total[1], total[0], total[3]};
    std::memcpy(out, &total, sizeof total);
    weights += width;
    out += 3;
  }
}

// The usual numbers of taps are spelt out, so that their loops are unrolled.
PINCER_VECTORIZED void mixColour(const float* sums, const Taps& taps, const RowSource& source, float* out) {
  const size_t step = source.bytesPerPixel;
  if (source.isBlueFirst) return mixColourAs<true>(sums, taps, taps.width, step, out);
  switch (taps.width) {
    case 2:
      return mixColourAs<false>(sums, taps, 2, step, out);
    case 3:
      return mixColourAs<false>(sums, taps, 3, step, out);
    case 4:
      return mixColourAs<false>(sums, taps, 4, step, out);
    case 5:
      return mixColourAs<false>(sums, taps, 5, step, out);
    default:
      return mixColourAs<false>(sums, taps, taps.width, step, out);
  }
}

PINCER_VECTORIZED void roundRow(const float* __restrict samples, size_t size, uint8_t* __restrict out) {
  for (size_t index = 0; index < size; index++)
    out[index] = static_cast<uint8_t>(static_cast<int>(samples[index] + 0.5f));
}

}  // namespace

Taps::Taps(uint32_t sourceSize, uint32_t size, uint32_t begin, uint32_t end, uint32_t multipleOf) {
  const double step = double(sourceSize) / size;
  width = step > 1 ? static_cast<uint32_t>(std::ceil(step)) + 1 : 2;
  width = (width + multipleOf - 1) / multipleOf * multipleOf;
  weights.resize(size_t{end - begin} * width);
  for (uint32_t position = begin; position < end; position++) {
    // Interpolation is the mean over one source pixel's length.
    const double reach = std::max(step, 1.0) / 2;
    const double middle = std::clamp((position + 0.5) * step, reach, std::max(reach, sourceSize - reach));
    const uint32_t first = static_cast<uint32_t>(middle - reach);
    firsts.push_back(first);
    for (uint32_t tap = 0; tap < width && first + tap < sourceSize; tap++) {
      const double overlap = std::min(middle + reach, first + tap + 1.0) - std::max(middle - reach, first + tap + 0.0);
      if (overlap > 1e-6) weights[size_t{position - begin} * width + tap] = static_cast<float>(overlap / (2 * reach));
    }
  }
}

Resampler::Resampler(RowSource source, uint32_t width, uint32_t height, const PixelBox& part)
    : source_(std::move(source)),
      across_(source_.width, width, part.left, part.right, source_.channels() == 1 ? kLanes : 1),
      down_(source_.height, height, part.top, part.bottom, 1),
      row_(part.width(), 1, source_.channels()),
      sums_(source_.rowBytes() + size_t{across_.width + 1} * kLanes),
      mixed_(row_.size() + kLanes) {}

// Rows are asked for in order, so each is compared with the one above it only once.
bool Resampler::repeatsAbove(uint32_t y) {
  if (y > lastRead_) {
    const uint8_t* row = source_.row(y);
    if (y > lastRead_ + 1 || std::memcmp(row, source_.row(y - 1), source_.rowBytes()) != 0) firstAlike_ = y;
    lastRead_ = y;
  }
  return y > firstAlike_;
}

// False if the sums would be as they are. A document has many rows that are alike, and these are added as one.
bool Resampler::sumRows(uint32_t y) {
  const uint32_t first = down_.firsts[y];
  const float* weights = down_.weightsAt(y);
  uint32_t taps = down_.width;
  while (taps > 1 && weights[taps - 1] == 0) taps--;
  repeatsAbove(first);
  bool isFirst = true;
  float weight = 0;
  for (uint32_t tap = 0; tap < taps; tap++) {
    weight += weights[tap];
    const bool isLast = tap + 1 == taps;
    if (!isLast && repeatsAbove(first + tap + 1)) continue;
    if (isLast) {
      const auto copied = isFirst && first >= firstAlike_ ? std::optional(firstAlike_) : std::nullopt;
      if (std::exchange(summedRow_, copied) == copied && copied) return false;
    }
    addRow(sums_.data(), source_.row(first + tap), source_.rowBytes(), std::exchange(weight, 0), isFirst);
    isFirst = false;
  }
  return true;
}

// Down the columns first: that pass vectorises fully, and leaves the slower one a row for each output row.
const PixelView& Resampler::nextRow() {
  if (!sumRows(nextY_++)) return row_.view();
  if (source_.channels() == 1) {
    mixGrey(sums_.data(), across_, mixed_.data());
  } else {
    mixColour(sums_.data(), across_, source_, mixed_.data());
  }
  roundRow(mixed_.data(), row_.size(), row_.row(0));
  return row_.view();
}

}  // namespace pincer

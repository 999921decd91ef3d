#include "image/decode/rgb_profile.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace pincer {
namespace {

// Full light. A step of it is a fifth of a level where sRGB's curve is steepest.
constexpr int32_t kOne = 1 << 14;
// Far above what any real primary adds, and low enough that three can be summed.
constexpr double kMaxShare = 100;
// From the profile connection space, XYZ under D50.
constexpr double kXyzToSrgb[3][3] = {
    {3.1341864, -1.6172089, -0.4906941}, {-0.9787485, 1.9161301, 0.0334334}, {0.0719639, -0.2289939, 1.4057537}};

constexpr size_t kTagTableOffset = 128;
constexpr size_t kTagEntryBytes = 12;

// Big-endian. Bytes past the end are taken as zeros.
uint32_t numberAt(std::string_view bytes, size_t offset, size_t size = 4) {
  uint32_t number = 0;
  for (size_t at = offset; at < offset + size; at++)
    number = number << 8 | (at < bytes.size() ? uint8_t(bytes[at]) : 0);
  return number;
}

double fixedAt(std::string_view bytes, size_t offset) {
  return static_cast<int32_t>(numberAt(bytes, offset)) / 65536.0;
}

std::string_view findTag(std::string_view profile, std::string_view name) {
  size_t entry = kTagTableOffset + 4;
  for (uint32_t left = numberAt(profile, kTagTableOffset); left > 0 && entry < profile.size(); left--) {
    const size_t offset = std::min<size_t>(numberAt(profile, entry + 4), profile.size());
    if (profile.substr(entry).starts_with(name)) return profile.substr(offset, numberAt(profile, entry + 8));
    entry += kTagEntryBytes;
  }
  return {};
}

double applyTable(std::string_view curve, double level) {
  const uint32_t count = numberAt(curve, 8);
  const auto entry = [&](size_t index) { return numberAt(curve, 12 + 2 * index, 2); };
  if (count <= 1) return count == 0 ? level : std::pow(level, entry(0) / 256.0);
  const double position = level * (count - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(double(entry(below)), double(entry(below + 1)), position - below) / 65535;
}

// The letters are those of the ICC's specification.
double applyFormula(std::string_view curve, double level) {
  const auto parameter = [&](size_t index) { return fixedAt(curve, 12 + 4 * index); };
  const uint32_t kind = numberAt(curve, 8, 2);
  const double g = parameter(0), a = parameter(1), b = parameter(2), c = parameter(3), d = parameter(4);
  const double power = std::pow(kind == 0 ? level : std::max(0.0, a * level + b), g);
  if (kind < 3) return power + (kind == 2 ? c : 0);
  const double e = kind == 4 ? parameter(5) : 0, f = kind == 4 ? parameter(6) : 0;
  return level >= d ? power + e : c * level + f;
}

const std::array<uint8_t, kOne + 1>& srgbLevels() {
  static const auto levels = [] {
    std::array<uint8_t, kOne + 1> table;
    for (int level = 0, from = 0; level < 256; level++) {
      const double edge = (level + 0.5) / 255;
      const double light = edge <= 0.04045 ? edge / 12.92 : std::pow((edge + 0.055) / 1.055, 2.4);
      for (; from <= kOne && from < light * kOne; from++) table[from] = static_cast<uint8_t>(level);
    }
    return table;
  }();
  return levels;
}

}  // namespace

std::optional<RgbProfile> RgbProfile::read(std::string_view profile) {
  constexpr std::string_view kCurves[] = {"rTRC", "gTRC", "bTRC"};
  constexpr std::string_view kPrimaries[] = {"rXYZ", "gXYZ", "bXYZ"};
  RgbProfile result{};
  for (size_t channel = 0; channel < 3; channel++) {
    const std::string_view curve = findTag(profile, kCurves[channel]);
    const std::string_view primary = findTag(profile, kPrimaries[channel]);
    if (!primary.starts_with("XYZ ") || !(curve.starts_with("curv") || curve.starts_with("para"))) return {};
    const double x = fixedAt(primary, 8), y = fixedAt(primary, 12), z = fixedAt(primary, 16);
    for (size_t level = 0; level < 256; level++) {
      const double light = (curve.starts_with("curv") ? applyTable : applyFormula)(curve, level / 255.0);
      for (size_t out = 0; out < 3; out++) {
        const double share = light * (kXyzToSrgb[out][0] * x + kXyzToSrgb[out][1] * y + kXyzToSrgb[out][2] * z);
        if (!(std::abs(share) < kMaxShare)) return {};
        result.shares_[channel][level][out] = static_cast<int32_t>(std::lround(share * kOne));
      }
    }
  }
  return result;
}

void RgbProfile::convert(const uint8_t* in, size_t count, uint8_t* out) const {
  const auto& levels = srgbLevels();
  for (size_t x = 0; x < count;) {
    const auto &red = shares_[0][in[x * 3]], &green = shares_[1][in[x * 3 + 1]], &blue = shares_[2][in[x * 3 + 2]];
    uint8_t pixel[4] = {};
    for (size_t channel = 0; channel < 3; channel++)
      pixel[channel] = levels[std::clamp(red[channel] + green[channel] + blue[channel], 0, kOne)];
    std::memcpy(out + x++ * 4, pixel, 4);
    // Most of a document is long stretches of one colour.
    constexpr size_t kStretch = 8;
    for (; x + kStretch <= count && std::memcmp(in + x * 3 - 3, in + x * 3, kStretch * 3) == 0; x += kStretch) {
      for (size_t index = 0; index < kStretch; index++) std::memcpy(out + (x + index) * 4, pixel, 4);
    }
  }
}

}  // namespace pincer

#include "image/decode/fax_rows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace pincer {
namespace {

// The codes of ITU-T T.4 for runs of 0 to 63 and then of 64, 128 and so on, each after a 1 that marks its start.
constexpr uint16_t kWhiteCodes[] = {
    0x135, 0x47,  0x17,  0x18,  0x1b,  0x1c,  0x1e,  0x1f,  0x33,  0x34,  0x27,  0x28,  0x48,  0x43,  0x74,  0x75,
    0x6a,  0x6b,  0xa7,  0x8c,  0x88,  0x97,  0x83,  0x84,  0xa8,  0xab,  0x93,  0xa4,  0x98,  0x102, 0x103, 0x11a,
    0x11b, 0x112, 0x113, 0x114, 0x115, 0x116, 0x117, 0x128, 0x129, 0x12a, 0x12b, 0x12c, 0x12d, 0x104, 0x105, 0x10a,
    0x10b, 0x152, 0x153, 0x154, 0x155, 0x124, 0x125, 0x158, 0x159, 0x15a, 0x15b, 0x14a, 0x14b, 0x132, 0x133, 0x134,
    0x3b,  0x32,  0x57,  0xb7,  0x136, 0x137, 0x164, 0x165, 0x168, 0x167, 0x2cc, 0x2cd, 0x2d2, 0x2d3, 0x2d4, 0x2d5,
    0x2d6, 0x2d7, 0x2d8, 0x2d9, 0x2da, 0x2db, 0x298, 0x299, 0x29a, 0x58,  0x29b};
constexpr uint16_t kBlackCodes[] = {
    0x437,  0xa,    0x7,    0x6,    0xb,    0x13,   0x12,   0x23,   0x45,   0x44,   0x84,   0x85,   0x87,
    0x104,  0x107,  0x218,  0x417,  0x418,  0x408,  0x867,  0x868,  0x86c,  0x837,  0x828,  0x817,  0x818,
    0x10ca, 0x10cb, 0x10cc, 0x10cd, 0x1068, 0x1069, 0x106a, 0x106b, 0x10d2, 0x10d3, 0x10d4, 0x10d5, 0x10d6,
    0x10d7, 0x106c, 0x106d, 0x10da, 0x10db, 0x1054, 0x1055, 0x1056, 0x1057, 0x1064, 0x1065, 0x1052, 0x1053,
    0x1024, 0x1037, 0x1038, 0x1027, 0x1028, 0x1058, 0x1059, 0x102b, 0x102c, 0x105a, 0x1066, 0x1067, 0x40f,
    0x10c8, 0x10c9, 0x105b, 0x1033, 0x1034, 0x1035, 0x206c, 0x206d, 0x204a, 0x204b, 0x204c, 0x204d, 0x2072,
    0x2073, 0x2074, 0x2075, 0x2076, 0x2077, 0x2052, 0x2053, 0x2054, 0x2055, 0x205a, 0x205b, 0x2064, 0x2065};
// Both colours go on with these, from 1792 to 2560.
constexpr uint16_t kLongCodes[] = {0x808,  0x80c,  0x80d,  0x1012, 0x1013, 0x1014, 0x1015,
                                   0x1016, 0x1017, 0x101c, 0x101d, 0x101e, 0x101f};

constexpr int kLongestCodeBits = 13;
// A code for this or more is followed by another for the rest of the run.
constexpr int kRunStep = 64;
constexpr size_t kEndMarks = 3;

struct Run {
  uint16_t length : 12;
  uint16_t codeBits : 4;  // 0 if the bits are no code.
};
using RunTable = std::array<Run, 1 << kLongestCodeBits>;

// By the next kLongestCodeBits of the data.
RunTable tabulate(const auto& codes) {
  RunTable table{};
  int length = 0;
  const auto add = [&](uint16_t marked) {
    const int bits = static_cast<int>(std::bit_width(marked)) - 1;
    const int spare = kLongestCodeBits - bits;
    std::fill_n(&table[(marked ^ 1 << bits) << spare], 1 << spare, Run{uint16_t(length), uint16_t(bits)});
    length += length < kRunStep ? 1 : kRunStep;
  };
  std::ranges::for_each(codes, add);
  std::ranges::for_each(kLongCodes, add);
  return table;
}

}  // namespace

FaxRows::FaxRows(std::string_view data, uint32_t width, bool isBlackOne)
    : data_(data),
      width_(static_cast<int>(width)),
      isBlackOne_(isBlackOne),
      changes_(kEndMarks, width_),
      rows_(width / 8 + 1, 2, 1) {}

const uint8_t* FaxRows::row(uint32_t y) {
  for (; next_ <= y && !failed_; next_++) {
    failed_ = !readChanges() || position_ > data_.size() * 8;
    if (!failed_) pack(rows_.row(next_ % 2));
  }
  return rows_.row(y % 2);
}

inline uint32_t FaxRows::peek() const {
  const size_t first = position_ / 8;
  uint8_t bytes[4] = {};
  if (first + 4 <= data_.size()) {
    std::memcpy(bytes, data_.data() + first, 4);
  } else if (first < data_.size()) {
    std::memcpy(bytes, data_.data() + first, data_.size() - first);
  }
  return (uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3]) << position_ % 8;
}

// Negative if there is none.
int FaxRows::readRun(bool isBlack) {
  static const RunTable kRuns[] = {tabulate(kWhiteCodes), tabulate(kBlackCodes)};
  for (int total = 0; total <= width_;) {
    const Run run = kRuns[isBlack][peek() >> (32 - kLongestCodeBits)];
    if (run.codeBits == 0) break;
    position_ += run.codeBits;
    total += run.length;
    if (run.length < kRunStep) return total;
  }
  return -1;
}

bool FaxRows::readChanges() {
  above_.swap(changes_);
  changes_.clear();
  int column = -1;
  const auto change = [&](int at) {
    if (at > width_ || at < std::max(column, 0)) return false;
    // A run of no length joins its neighbours.
    if (!changes_.empty() && changes_.back() == at) {
      changes_.pop_back();
    } else {
      changes_.push_back(at);
    }
    column = at;
    return true;
  };
  for (size_t passed = 0; column < width_;) {
    while (above_[passed] <= column) passed++;
    const bool isBlack = changes_.size() % 2;
    // The next change to the other colour in the row above.
    const size_t guide = passed + (passed % 2 != isBlack);
    const uint32_t bits = peek();
    const int zeros = std::countl_zero(bits);
    if (zeros == 2) {  // Two runs follow.
      position_ += 3;
      for (const bool colour : {isBlack, !isBlack}) {
        const int run = readRun(colour);
        if (run < 0 || !change(std::max(column, 0) + run)) return false;
      }
    } else if (zeros == 3) {  // The run above ends before this one does.
      position_ += 4;
      column = above_[guide + 1];
    } else if (zeros <= 5) {  // The change is up to three columns from that above, and a last bit says to which side.
      const int distance = zeros < 2 ? zeros : zeros - 2;
      const int at = above_[guide] + (bits << (zeros + 1) >> 31 ? distance : -distance);
      position_ += zeros == 0 ? 1 : zeros + 2;
      if (at <= column || !change(at)) return false;
    } else {
      return false;
    }
  }
  changes_.insert(changes_.end(), kEndMarks, width_);
  return true;
}

// Each change flips the rest of its byte, and a byte that ends black flips the whole of the next.
void FaxRows::pack(uint8_t* row) const {
  const size_t size = rows_.view().stride;
  std::memset(row, 0, size);
  for (const int at : changes_) row[at / 8] ^= 0xff >> at % 8;
  uint8_t flip = isBlackOne_ ? 0 : 0xff;
  for (size_t index = 0; index < size; index++) {
    const uint8_t own = row[index];
    row[index] = own ^ flip;
    flip ^= -(own & 1);
  }
}

}  // namespace pincer

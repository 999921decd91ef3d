#include "worker/json_writer.h"

#include <charconv>
#include <cmath>
#include <cstdint>

namespace pincer {
namespace {

constexpr size_t kMaxBytesPerUnit = 6;
constexpr double kMaxExactTenths = 1e9;

char* putAscii(char* out, char32_t code) {
  if (code >= 0x20 && code != '"' && code != '\\') {
    *out++ = static_cast<char>(code);
    return out;
  }
  *out++ = '\\';
  if (code >= 0x20 || code == '\r' || code == '\n') {
    *out++ = code == '\r' ? 'r' : (code == '\n' ? 'n' : static_cast<char>(code));
    return out;
  }
  for (const char digit : {'u', '0', '0', "01"[code >> 4], "0123456789abcdef"[code & 15]}) *out++ = digit;
  return out;
}

char* putUtf8(char* out, char32_t code) {
  const int tailBytes = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  *out++ = static_cast<char>(0xff80 >> tailBytes | code >> 6 * tailBytes);
  for (int index = tailBytes - 1; index >= 0; index--) *out++ = static_cast<char>(0x80 | (code >> 6 * index & 0x3f));
  return out;
}

}  // namespace

void JsonWriter::separate() {
  if (!json_.empty() && json_.back() != '{' && json_.back() != '[' && json_.back() != ':') json_ += ',';
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  json_.append("\"").append(name).append("\":");
  return *this;
}

void JsonWriter::value(const char* name) {
  separate();
  json_.append("\"").append(name).append("\"");
}

void JsonWriter::value(std::u16string_view text) {
  separate();
  const size_t start = json_.size();
  json_.resize(start + text.size() * kMaxBytesPerUnit + 2);
  char* out = &json_[start];
  *out++ = '"';
  for (size_t index = 0; index < text.size(); index++) {
    char32_t code = text[index];
    if ((code & 0xf800) == 0xd800) {
      const bool paired = code < 0xdc00 && index + 1 < text.size() && (text[index + 1] & 0xfc00) == 0xdc00;
      code = paired ? 0x10000 + ((code & 0x3ff) << 10 | (text[++index] & 0x3ff)) : 0xfffd;
    }
    out = code < 0x80 ? putAscii(out, code) : putUtf8(out, code);
  }
  *out++ = '"';
  json_.resize(out - json_.data());
}

void JsonWriter::value(bool flag) {
  separate();
  json_ += flag ? "true" : "false";
}

void JsonWriter::value(double number) {
  separate();
  char digits[32];
  json_.append(digits, std::to_chars(digits, std::end(digits), std::isfinite(number) ? number : 0).ptr);
}

void JsonWriter::tenths(float number) {
  const double count = std::round(number * 10.0);
  if (!(std::abs(count) < kMaxExactTenths)) return value(count / 10);
  separate();
  const auto whole = static_cast<uint32_t>(std::abs(count));
  char digits[16] = {'-'};
  char* end = std::to_chars(digits + std::signbit(count), std::end(digits) - 2, whole / 10).ptr;
  if (whole % 10) {
    *end++ = '.';
    *end++ = static_cast<char>('0' + whole % 10);
  }
  json_.append(digits, end - digits);
}

}  // namespace pincer

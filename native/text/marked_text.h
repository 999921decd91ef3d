// Text, and what is known of its stretches. lib/engine/text/marked-text.ts reads the same flags.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pincer {

struct Glyph;

using Marks = uint8_t;

inline constexpr Marks kBold = 1;
inline constexpr Marks kItalic = 2;
inline constexpr Marks kStruck = 4;
inline constexpr Marks kUnderlined = 8;
inline constexpr Marks kSuper = 16;
inline constexpr Marks kSub = 32;
inline constexpr Marks kHidden = 64;

struct Run {
  uint32_t begin = 0;
  uint32_t end = 0;
  Marks marks = 0;
  std::u16string link;  // Its address, or empty.
};

class MarkedText {
 public:
  MarkedText() = default;
  explicit MarkedText(std::u16string unmarked);

  // White space ignores its own marks and link, and takes those that the characters on both sides of it share.
  void add(char16_t code, Marks marks = 0, std::u16string_view link = {});
  // The same for characters that have the same marks and link, at far less cost for each.
  void add(std::span<const Glyph> glyphs, Marks marks, std::u16string_view link = {});
  void addSpace(std::u16string_view space) { text_ += space; }
  void replaceLast(char16_t code) { text_.back() = code; }

  const std::u16string& text() const { return text_; }
  // In order, and only for stretches that have a mark or a link.
  const std::vector<Run>& runs() const { return runs_; }

 private:
  void mark(size_t begin, size_t end, Marks marks, std::u16string_view link);

  std::u16string text_;
  std::vector<Run> runs_;
  size_t inkEnd_ = 0;  // Just after the last character that is no white space.
};

}  // namespace pincer

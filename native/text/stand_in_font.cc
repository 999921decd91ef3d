#include "text/stand_in_font.h"

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace pincer {
namespace {

// TrueType is made of big-endian 16-bit words; a 32-bit field takes two.
std::string words(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes.append({static_cast<char>(value >> 8), static_cast<char>(value)});
  return bytes;
}

// Two square contours on a 1000-unit em. Each point has a flag byte (on the curve), then come x steps and y steps.
std::string boxGlyph() {
  return words({2, 100, -20, 900, 780, 3, 7, 0}) + std::string(8, 1) + words({100, 0, 800, 0, -740, 680, 0, -680}) +
         words({-20, 800, 0, -800, 60, 0, 680, 0});
}

std::string build() {
  const std::string glyph = boxGlyph();
  const std::vector<std::pair<const char*, std::string>> tables{
      // One format 13 subtable, which maps U+0021 to U+10FFFF to the box.
      {"cmap", words({0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, 0, 0x21, 0x10, 0xffff, 0, 1})},
      {"glyf", glyph},
      {"head",
       words({1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, -120, 1000, 880, 0, 8, 2, 0, 0})},
      {"hhea", words({1, 0, 880, -120, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, 2})},
      {"hmtx", words({1000, 0, 1000, 100})},
      {"loca", words({0, 0, static_cast<int>(glyph.size() / 2)})},
      {"maxp", words({1, 0, 2, 8, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0})},
      {"name", words({0, 0, 6})},
  };
  std::string directory = words({1, 0, static_cast<int>(tables.size()), 128, 3, 0});
  const size_t bodyStart = directory.size() + 16 * tables.size();
  std::string body;
  for (const auto& [tag, table] : tables) {
    directory += tag + words({0, 0, 0, static_cast<int>(bodyStart + body.size()), 0, static_cast<int>(table.size())});
    body += table + std::string(-table.size() % 4, 0);
  }
  return directory + body;
}

}  // namespace

const std::string& standInFont() {
  static const std::string font = build();
  return font;
}

}  // namespace pincer

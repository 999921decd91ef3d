#include "pdf/library.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "text/stand_in_font.h"

namespace pincer {
namespace {

constexpr char kStandInName[] = "PincerStandIn";

struct FontState {
  FPDF_SYSFONTINFO* host = nullptr;
  void* mapper = nullptr;
  bool hostListed = false;
  bool standInUsed = false;
  Purpose purpose = Purpose::Reading;
} fonts;

void* const kStandIn = &fonts;

bool isCjk(int charset) {
  return charset == FXFONT_SHIFTJIS_CHARSET || charset == FXFONT_HANGEUL_CHARSET || charset == FXFONT_GB2312_CHARSET ||
         charset == FXFONT_BIG5_CHARSET;
}

// Listing the host's fonts reads every font file, so it waits until a page is drawn that needs one.
bool mayUseHostFonts() {
  if (fonts.purpose == Purpose::Reading || !fonts.mapper) return false;
  if (!std::exchange(fonts.hostListed, true)) fonts.host->EnumFonts(fonts.host, fonts.mapper);
  return true;
}

unsigned long copyOut(const void* source, size_t size, void* buffer, size_t room) {
  if (buffer && room >= size) std::memcpy(buffer, source, size);
  return size;
}

FPDF_SYSFONTINFO fontSource{
    .version = 1,
    .Release = nullptr,
    .EnumFonts = [](FPDF_SYSFONTINFO*, void* mapper) { fonts.mapper = mapper; },
    .MapFont = [](FPDF_SYSFONTINFO*, int weight, FPDF_BOOL italic, int charset, int pitch, const char* face,
                  FPDF_BOOL* exact) -> void* {
      void* font =
          mayUseHostFonts() ? fonts.host->MapFont(fonts.host, weight, italic, charset, pitch, face, exact) : nullptr;
      if (font || !isCjk(charset)) return font;
      fonts.standInUsed = true;
      return kStandIn;
    },
    .GetFont = [](FPDF_SYSFONTINFO*, const char* face) -> void* {
      return mayUseHostFonts() ? fonts.host->GetFont(fonts.host, face) : nullptr;
    },
    .GetFontData =
        [](FPDF_SYSFONTINFO*, void* font, unsigned table, unsigned char* buffer, unsigned long size) {
          if (font != kStandIn) return fonts.host->GetFontData(fonts.host, font, table, buffer, size);
          return table == 0 ? copyOut(standInFont().data(), standInFont().size(), buffer, size) : 0;
        },
    .GetFaceName =
        [](FPDF_SYSFONTINFO*, void* font, char* buffer, unsigned long size) {
          if (font != kStandIn) return fonts.host->GetFaceName(fonts.host, font, buffer, size);
          return copyOut(kStandInName, sizeof kStandInName, buffer, size);
        },
    .GetFontCharset = [](FPDF_SYSFONTINFO*,
                         void* font) { return font == kStandIn ? 0 : fonts.host->GetFontCharset(fonts.host, font); },
    .DeleteFont =
        [](FPDF_SYSFONTINFO*, void* font) {
          if (font != kStandIn) fonts.host->DeleteFont(fonts.host, font);
        },
};

}  // namespace

void initializePdfium(const std::vector<std::string>& fontDirs) {
  static std::vector<const char*> paths;
  for (const std::string& dir : fontDirs) paths.push_back(dir.c_str());
  paths.push_back(nullptr);
  const FPDF_LIBRARY_CONFIG config{2, paths.data(), nullptr, 0};
  FPDF_InitLibraryWithConfig(&config);
  fonts.host = FPDF_GetDefaultSystemFontInfo();
  FPDF_SetSystemFontInfo(&fontSource);
}

void chooseFontsFor(Purpose purpose) { fonts.purpose = purpose; }

bool isStandInFont(FPDF_FONT font) {
  size_t size = 0;
  return !FPDFFont_GetIsEmbedded(font) && FPDFFont_GetFontData(font, nullptr, 0, &size) && size == standInFont().size();
}

bool hasUsedStandInFont() { return fonts.standInUsed; }

}  // namespace pincer

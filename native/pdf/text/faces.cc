#include "pdf/text/faces.h"

#include <cctype>
#include <optional>
#include <unordered_map>

#include "pdf/handles.h"
#include "pdf/structure_tree.h"

namespace pincer {
namespace {

enum FontFlag { kFixedPitch = 1, kItalic = 1 << 6, kForceBold = 1 << 18 };

// A font's name says more than its descriptor, which writers fill in carelessly. The short ones are TeX's and URW's.
layout::Face readFace(FPDF_FONT font) {
  std::string name = readBytes(FPDFFont_GetBaseFontName, font);
  if (name.size() > 7 && name[6] == '+') name.erase(0, 7);
  const std::string written = name;
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto has = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != name.npos; });
  };
  const int flags = std::max(0, FPDFFont_GetFlags(font));
  const bool isPlain = has({"regu", "roman", "book", "light", "medium"}) || name.starts_with("cm");
  // "Demi" is a weight only where it starts a word of the name, which it does not in "Academico".
  const bool isDemi =
      (written.find("Demi") != name.npos || has({"-demi", ",demi", " demi"}) || name.ends_with("demi")) &&
      !has({"demilight"});
  layout::Face face;
  face.bold = has({"bold", "black", "heavy", "cmbx", "cmb10", "sfbx", "ssbx", "sfsx", "-bd"}) || isDemi ||
              (has({"-medi"}) && !has({"-medium"})) || (flags & kForceBold) ||
              (!isPlain && FPDFFont_GetWeight(font) >= 600);
  face.italic = has({"ital", "obli", "cmti", "cmsl", "sfti", "bxti"}) || name.ends_with("-it") || (flags & kItalic);
  face.monospace = has({"courier", "consol", "cmtt", "sftt", "txtt", "menlo", "typewriter", "codepro", "nimbusmon"}) ||
                   (has({"mono"}) && !has({"monotype"})) || (flags & kFixedPitch);
  return face;
}

}  // namespace

std::vector<layout::Face> readFaces(FPDF_PAGE page, const Glyphs& glyphs) {
  std::unordered_map<FPDF_FONT, layout::Face> byFont;
  auto known = byFont.end();  // A browser's page has an object for each glyph, mostly in the font of the last.
  std::optional<Tags> tags;
  std::vector<layout::Face> faces;
  faces.reserve(glyphs.styles.size());
  for (const Style& style : glyphs.styles) {
    layout::Face& face = faces.emplace_back();
    const auto object = static_cast<FPDF_PAGEOBJECT>(style.object);
    if (!object) continue;
    const FPDF_FONT font = FPDFTextObj_GetFont(object);
    if (known == byFont.end() || known->first != font) {
      known = byFont.find(font);
      if (known == byFont.end()) known = byFont.emplace(font, readFace(font)).first;
    }
    face = known->second;
    face.bold |= FPDFTextObj_GetTextRenderMode(object) == FPDF_TEXTRENDERMODE_FILL_STROKE;
    if (const int content = FPDFPageObj_GetMarkedContentID(object); content >= 0) {
      if (!tags) tags = readTags(page);
      if (const auto found = tags->find(content); found != tags->end()) {
        face.headingLevel = found->second.headingLevel;
        face.tag = found->second.place;
      }
    }
  }
  return faces;
}

}  // namespace pincer

#include "pdf/text/char_list.h"

#include <cmath>
#include <unordered_map>

#include "pdf/objects/page_objects.h"
#include "protocol/messages.h"
#include "text/joints.h"

namespace pincer {
namespace {

// Any other font has a program, its own or a substitute.
bool isType3(FPDF_FONT font) {
  size_t size = 0;
  FPDFFont_GetFontData(font, nullptr, 0, &size);
  return size == 0;
}

// An object's characters come together, so a long one is crossed in steps.
int endOfObject(const CharList& chars, int index, FPDF_PAGEOBJECT object) {
  int step = 1;
  const auto reaches = [&] { return index + step < chars.size() && chars.object(index + step) == object; };
  for (; reaches(); step *= 2) index += step;
  for (step /= 2; step > 0; step /= 2) {
    if (reaches()) index += step;
  }
  return index + 1;
}

}  // namespace

CharList::CharList(FPDF_PAGE page) : handle_(FPDFText_LoadPage(page)) {
  if (!handle_) throw Failure(Status::PageFailed, "its text cannot be read");
  size_ = std::max(0, FPDFText_CountChars(handle_.get()));
}

std::u16string CharList::codes() const {
  if (size_ == 0) return {};
  std::u16string codes(size_ + 1, 0);
  const bool isWhole = FPDFText_GetText(handle_.get(), 0, size_, codes.data()) == size_ + 1;
  codes.pop_back();
  for (char16_t& code : codes) {
    if (isWhole && code < kLineEndHyphen) continue;
    const int index = static_cast<int>(&code - codes.data());
    const char32_t full = fullCode(index);
    code = full < kLineEndHyphen ? full : 0;
    // PDFium's own code for it.
    if (full == 2 && FPDFText_IsHyphen(handle_.get(), index) == 1) code = kLineEndHyphen;
  }
  return codes;
}

Style CharList::style(int index) const {
  Style style;
  style.object = object(index);
  FS_MATRIX matrix{1, 0, 0, 1, 0, 0};
  FPDFText_GetMatrix(handle_.get(), index, &matrix);
  float fontSize = 0;
  FPDFTextObj_GetFontSize(static_cast<FPDF_PAGEOBJECT>(style.object), &fontSize);
  const float length = std::sqrt(matrix.a * matrix.a + matrix.b * matrix.b);
  if (!std::isnormal(length)) return style;
  const float sign = fontSize < 0 ? -1 : 1;
  style.direction = {sign * matrix.a / length, sign * matrix.b / length};
  style.size = std::abs(fontSize * (matrix.a * matrix.d - matrix.b * matrix.c) / length);
  return style;
}

// Later stages sort by position, which a NaN would derail.
Point CharList::origin(int index) const {
  double x = 0, y = 0;
  FPDFText_GetCharOrigin(handle_.get(), index, &x, &y);
  return std::isfinite(static_cast<float>(x + y)) ? Point{static_cast<float>(x), static_cast<float>(y)} : Point{};
}

Box CharList::box(int index) const {
  FS_RECTF box{};
  FPDFText_GetLooseCharBox(handle_.get(), index, &box);
  return std::isfinite(box.left + box.right + box.top + box.bottom) ? toBox(box) : Box{};
}

Box CharList::inkBox(int index) const {
  double left = 0, right = 0, bottom = 0, top = 0;
  FPDFText_GetCharBox(handle_.get(), index, &left, &right, &bottom, &top);
  return {static_cast<float>(left), static_cast<float>(bottom), static_cast<float>(right), static_cast<float>(top)};
}

std::optional<Box> CharList::inkShape(int index) const {
  const Style own = style(index);
  if (!isSquareToPage(own.direction) || !(own.size > 0)) return std::nullopt;
  const Point at = origin(index);
  const float x = own.direction.x / own.size, y = own.direction.y / own.size;
  return Matrix{1, 0, 0, 1, -at.x, -at.y}.then({x, -y, y, x}).apply(inkBox(index));
}

std::vector<FontUse> findFontUses(const CharList& chars) {
  std::vector<FontUse> uses;
  std::unordered_map<FPDF_FONT, size_t> places;
  FontUse* use = nullptr;
  int lastBegin = 0;
  for (int index = 0; index < chars.size();) {
    const FPDF_PAGEOBJECT object = chars.object(index);
    if (!object) {
      index++;
      continue;
    }
    const FPDF_FONT font = FPDFTextObj_GetFont(object);
    if (!use || use->font != font) {
      const auto [place, isNew] = places.try_emplace(font, uses.size());
      if (isNew) uses.push_back({font, readBytes(FPDFFont_GetBaseFontName, font), isType3(font), {}, {}});
      use = &uses[place->second];
      use->runs.push_back({index, index});
    } else if (index == use->runs.back().end + 1 && index > lastBegin + 2) {
      use->resumptions.push_back(index);
    }
    lastBegin = index;
    index = use->runs.back().end = endOfObject(chars, index, object);
  }
  return uses;
}

FPDF_PAGEOBJECTMARK actualTextMark(FPDF_PAGEOBJECT object) {
  for (int index = FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
    const FPDF_PAGEOBJECTMARK mark = FPDFPageObj_GetMark(object, index);
    if (FPDFPageObjMark_GetParamValueType(mark, "ActualText") != 0) return mark;
  }
  return nullptr;
}

}  // namespace pincer

// PDFium's API does not tell all that bears on how an image is drawn. The names in a file's dictionaries tell what may.
#pragma once

#include <set>
#include <string_view>

namespace pincer {

// Each flag is true if anything in the file may use it.
struct Features {
  bool transferFunctions = false;
  // A blend mode or a soft mask in a graphics state.
  bool blending = false;
  bool layers = false;
  bool patterns = false;
  // The spaces that some page puts in the place of DeviceGray and of DeviceRGB. An empty one stands for any other.
  std::set<std::string_view> defaultGreys;
  std::set<std::string_view> defaultRgbs;

  // `text` runs from the slash of a name to the end of the objects that hold it.
  void note(std::string_view text);
};

// Whether `text` starts with this name, and not with a longer one.
bool startsWithName(std::string_view text, std::string_view name);

}  // namespace pincer

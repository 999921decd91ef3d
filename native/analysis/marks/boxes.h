// Drawn check boxes and radio buttons.
#pragma once

#include "analysis/annotations.h"
#include "analysis/marks/glyph_editor.h"

namespace pincer::marks {

struct CheckBox {
  enum class State {
    Empty,
    Ticked,
    Unclear,  // Filled in, or holding something that is no tick.
  };

  Box box;
  State state;
  bool isRound;
};

std::vector<CheckBox> findCheckBoxes(const UprightPage& page, const Scene& scene, const Annotations& annotations);
// Ticks that are drawn, stamped or typed on text, where that may be a box in a font.
std::vector<Box> findTicksOnText(const UprightPage& page, const Scene& scene, const Annotations& annotations);

// Writes ☑ or ☐ for each. One that turns out to hold other text is no check box, and is removed.
void writeCheckBoxes(std::vector<CheckBox>& boxes, GlyphEditor& editor);
// Turns ☐ into ☑ under each tick, and adds it to `boxes`.
void tickBoxGlyphs(std::span<const Box> ticks, std::vector<CheckBox>& boxes, GlyphEditor& editor);

}  // namespace pincer::marks

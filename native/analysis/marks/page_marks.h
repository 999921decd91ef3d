// What is drawn among a page's text and changes its meaning.
#pragma once

#include "analysis/marks/boxes.h"
#include "analysis/marks/redactions.h"
#include "analysis/marks/scripts.h"
#include "analysis/marks/strokes.h"

namespace pincer::marks {

// Finding candidates takes only the scene. Most pages have none, and so never need their glyphs' positions.
struct PageMarks {
  PageMarks(const Scene& scene, const Annotations& annotations);

  bool hasCandidates() const {
    return hasDrawnCandidates() || !scripts.empty() || !lateValues.empty() || isAnnotated || isCropped;
  }
  // These are judged by the colours and clips of the scene's items too.
  bool hasDrawnCandidates() const { return !strokes.empty() || !boxes.empty() || !bars.empty() || !ticks.empty(); }

  // Writes them into the glyphs, and leaves in `boxes` and `bars` those that proved to be such.
  void apply(const Scene& scene, Glyphs& glyphs, Annotations& annotations, bool withUnderlines);

  UprightPage page;
  std::vector<Script> scripts;
  std::vector<Stroke> strokes;
  std::vector<CheckBox> boxes;
  std::vector<Box> ticks;
  std::vector<Bar> bars;
  std::vector<Phrase> lateValues;
  bool isAnnotated;  // Words are struck out or typed in.
  bool isCropped;    // It shows one part of a larger sheet of text.
};

}  // namespace pincer::marks

#pragma once

#include <vector>

#include "analysis/scene.h"
#include "pdf/objects/page_objects.h"

namespace pincer {

// What ties a scene to PDFium's page.
struct SceneObjects {
  std::vector<PageObject> list;  // One for each item.
  bool isWhole = true;           // As forEachObject says.
};

// Every page pays for this walk, so it leaves out what addDetails reads.
Scene readScene(FPDF_PAGE page, SceneObjects& objects);

// Clips, layers, the colours of text, and which text has no size to go by.
void addDetails(Scene& scene, const SceneObjects& objects);

}  // namespace pincer

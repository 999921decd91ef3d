#pragma once

#include <vector>

#include "pdf/objects/page_objects.h"

namespace pincer {

// A page's objects in the order in which they are drawn, each form before what it holds. Any stretch of them can be
// drawn by itself, so that something else can be done between two stretches.
class DrawingOrder {
 public:
  struct Item {
    FPDF_PAGEOBJECT handle;
    int type;
    int form;  // The item that holds it, or -1.

    // In the space of its form.
    PageObject object() const { return {handle, type, {}}; }
  };

  explicit DrawingOrder(FPDF_PAGE page);

  FPDF_PAGE page() const { return page_; }
  int size() const { return static_cast<int>(items_.size()); }
  const Item& operator[](int index) const { return items_[index]; }

  // From the space in which an item lies to pixels, in PDFium's own steps, so that edges round the same way.
  Matrix toPixels(int index, const Matrix& display) const;
  // What a break in the drawing costs, as the number of pixels that PDFium could scale or mask in that time.
  float breakPixels() const;

  // Leaves active only the items from `begin` up to `end`, and the forms around them.
  void select(int begin, int end);

 private:
  void add(FPDF_PAGEOBJECT handle, int form);
  void setSelectionActive(bool isActive);

  FPDF_PAGE page_;
  std::vector<Item> items_;
  int begin_ = 0;
  int end_ = 0;
};

// Whether PDFium clips by the path's box alone, where any other shape needs a mask.
bool isRectangle(FPDF_CLIPPATH clip, int path);
bool hasOnlyRectangularClips(FPDF_PAGEOBJECT object);

}  // namespace pincer

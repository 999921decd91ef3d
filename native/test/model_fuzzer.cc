// Feeds any bytes to the reader of OCR models, and runs whatever network it accepts.
#include "ocr/network/network.h"

extern "C" __attribute__((visibility("default"))) int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace pincer::ocr;
  try {
    const Model model = readModel({data, size});
    const size_t steps[] = {2, 9};
    runNetwork(model, steps, [&](size_t line) {
      LineImage image{steps[line], {}};
      image.pixels.resize(image.stride() * (model.lineHeight + 2));
      for (size_t at = 0; at < image.pixels.size(); at++) image.pixels[at] = data[at % size] / 127.5f - 1;
      return image;
    });
  } catch (const BadModel&) {
  }
  return 0;
}

// The limit for any wrapper of PDFium: a plain loop over its pages, with our PNG encoder and no Node.
//
//   bare-pdfium text|png DPI PROCESSES IN_FLIGHT REPEATS [PATH PAGES]...
//
// With one job in flight the processes share each document's pages; with more, each takes whole documents.
// It speaks the protocol of runner/protocol.ts.
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>
#include <vector>

#include "image/png.h"
#include "pdf/handles.h"
#include "platform/descriptor.h"

namespace pincer {
namespace {

constexpr int kReplyDescriptor = 3;

struct Job {
  std::string bytes;
  int pages;
};

// Pages [first, end) of a job, from 0.
struct Unit {
  size_t job;
  int first;
  int end;
};

struct Work {
  bool png;
  double scale;
  bool sharesPages;
  std::vector<Job> jobs;
  std::vector<Unit> units;
  // Where in `units` each batch ends. A batch starts when the one before it is done.
  std::vector<size_t> batchEnds;
};

struct Shared {
  std::atomic<size_t> nextUnit, textChars, pngBytes;
  size_t endUnit;
  char folder[PATH_MAX];
};

void check(bool succeeded, const char* what) {
  if (succeeded) return;
  std::cerr << "bare-pdfium: " << what << " failed\n";
  std::exit(1);
}

void save(const Shared& shared, const std::string& name, const void* data, size_t size) {
  std::ofstream file(std::string(shared.folder) + "/" + name, std::ios::binary);
  file.write(static_cast<const char*>(data), size);
}

void readText(FPDF_PAGE page, const std::string& name, Shared& shared) {
  const OwnedTextPage textPage(FPDFText_LoadPage(page));
  const int count = FPDFText_CountChars(textPage.get());
  std::u16string text(count + 1, 0);
  text.resize(std::max(1, FPDFText_GetText(textPage.get(), 0, count, text.data())));
  text.back() = u'\n';
  shared.textChars += text.size();
  if (*shared.folder) save(shared, name + ".txt", text.data(), text.size() * sizeof(char16_t));
}

void drawPng(FPDF_PAGE page, double scale, const std::string& name, Shared& shared) {
  static std::vector<uint8_t> pixels, file;
  const uint32_t width = std::ceil(FPDF_GetPageWidthF(page) * scale);
  const uint32_t height = std::ceil(FPDF_GetPageHeightF(page) * scale);
  const size_t stride = size_t{width} * 4;
  pixels.assign(stride * height, 0xff);
  const OwnedBitmap bitmap(FPDFBitmap_CreateEx(width, height, FPDFBitmap_BGRx, pixels.data(), stride));
  FPDF_RenderPageBitmap(bitmap.get(), page, 0, 0, width, height, 0, FPDF_REVERSE_BYTE_ORDER | FPDF_ANNOT);
  const PngEncoder encoder({pixels.data(), width, height, stride, 4}, true);
  file.resize(std::max(file.size(), encoder.maxBytes()));
  const size_t size = encoder.write(file);
  shared.pngBytes += size;
  if (*shared.folder) save(shared, name + ".png", file.data(), size);
}

void runBatch(const Work& work, Shared& shared) {
  OwnedDocument document;
  for (size_t index; (index = shared.nextUnit++) < shared.endUnit;) {
    const auto [job, first, end] = work.units[index];
    const std::string& bytes = work.jobs[job].bytes;
    if (!document || first == 0) document.reset(FPDF_LoadMemDocument64(bytes.data(), bytes.size(), nullptr));
    for (int number = first; number < end; number++) {
      const OwnedPage page(FPDF_LoadPage(document.get(), number));
      check(page != nullptr, "loading a page");
      const std::string name = std::to_string(job) + "-" + std::to_string(number);
      if (work.png) {
        drawPng(page.get(), work.scale, name, shared);
      } else {
        readText(page.get(), name, shared);
      }
    }
  }
}

// A helper runs a batch for each byte that it is sent, and answers with one.
Descriptor startHelper(const Work& work, Shared& shared) {
  int ends[2];
  check(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "socketpair");
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  const pid_t child = fork();
  check(child >= 0, "fork");
  if (child > 0) return ours;
  ours = {};
  for (char signal; read(theirs.get(), &signal, 1) == 1;) {
    runBatch(work, shared);
    if (write(theirs.get(), &signal, 1) != 1) break;
  }
  _exit(0);
}

std::string runRound(const Work& work, Shared& shared, const std::vector<Descriptor>& helpers) {
  using Clock = std::chrono::steady_clock;
  shared.textChars = shared.pngBytes = shared.endUnit = 0;
  std::string latencies;
  double totalMs = 0;
  for (const size_t end : work.batchEnds) {
    const auto start = Clock::now();
    shared.nextUnit = std::exchange(shared.endUnit, end);
    char signal = 0;
    for (const Descriptor& helper : helpers) check(write(helper.get(), &signal, 1) == 1, "waking a helper");
    runBatch(work, shared);
    for (const Descriptor& helper : helpers) check(read(helper.get(), &signal, 1) == 1, "a helper");
    const double elapsedMs = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    totalMs += elapsedMs;
    latencies.append(latencies.empty() ? "" : ",").append(std::to_string(elapsedMs));
  }
  std::ostringstream json;
  json << "{\"timeMs\":" << totalMs << ",\"latenciesMs\":[" << (work.sharesPages ? latencies : "")
       << "],\"textChars\":" << shared.textChars << ",\"pngBytes\":" << shared.pngBytes << "}";
  return json.str();
}

Work planWork(const std::vector<std::string>& args) {
  Work work{args[0] == "png", std::stod(args[1]) / 72, args[3] == "1", {}, {}, {}};
  for (size_t index = 5; index + 1 < args.size(); index += 2) {
    std::ostringstream bytes;
    bytes << std::ifstream(args[index], std::ios::binary).rdbuf();
    work.jobs.push_back({std::move(bytes).str(), std::stoi(args[index + 1])});
  }
  for (size_t turn = 0; turn < work.jobs.size() * std::stoul(args[4]); turn++) {
    const size_t job = turn % work.jobs.size();
    const int pages = work.jobs[job].pages;
    const int step = work.sharesPages ? 1 : pages;
    for (int first = 0; first < pages; first += step) work.units.push_back({job, first, first + step});
    if (work.sharesPages) work.batchEnds.push_back(work.units.size());
  }
  if (!work.sharesPages) work.batchEnds.push_back(work.units.size());
  return work;
}

}  // namespace
}  // namespace pincer

int main(int argc, char** argv) {
  using namespace pincer;
  check(argc >= 8, "reading the arguments");
  const Work work = planWork({argv + 1, argv + argc});
  void* memory = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  check(memory != MAP_FAILED, "mmap");
  Shared& shared = *new (memory) Shared();
  const FPDF_LIBRARY_CONFIG config{2, nullptr, nullptr, 0};
  FPDF_InitLibraryWithConfig(&config);
  std::vector<Descriptor> helpers;
  for (int count = std::stoi(argv[3]); count > 1; count--) helpers.push_back(startHelper(work, shared));

  dprintf(kReplyDescriptor, "{}\n");
  while (std::cin.getline(shared.folder, sizeof shared.folder)) {
    dprintf(kReplyDescriptor, "%s\n", runRound(work, shared, helpers).c_str());
  }
}

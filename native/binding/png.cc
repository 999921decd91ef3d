// encodePng. The caller's own pixels are no threat, so this alone runs in the host process.
#include "image/png.h"

#include "binding/addon.h"
#include "image/channels.h"

namespace pincer {
namespace {

PixelView toPixels(const Napi::CallbackInfo& info) {
  const auto bytes = bytesOf(info[0]);
  const uint32_t width = info[1].As<Napi::Number>();
  const uint32_t height = info[2].As<Napi::Number>();
  if (bytes.empty() || uint64_t{width} * height != bytes.size() / 4) {
    throw Napi::RangeError::New(info.Env(), "The pixels do not match the size");
  }
  return {bytes.data(), width, height, size_t{width} * 4, 4};
}

class PngFile {
 public:
  explicit PngFile(const PngEncoder& encoder)
      : bytes_(std::make_unique_for_overwrite<uint8_t[]>(encoder.maxBytes())),
        size_(encoder.write({bytes_.get(), encoder.maxBytes()})) {}

  Napi::Value toJs(Napi::Env env) const { return copyToJs(env, {bytes_.get(), size_}); }

 private:
  std::unique_ptr<uint8_t[]> bytes_;
  size_t size_;
};

class Deflation : public Napi::AsyncWorker {
 public:
  Deflation(Napi::Env env, const PixelView& pixels) : AsyncWorker(env), result(env), copy_(pixels) {}

  const Napi::Promise::Deferred result;

 private:
  void Execute() override { file_.emplace(PngEncoder(copy_.distinctRows(), true, copy_.rowOrder())); }
  void OnOK() override { result.Resolve(file_->toJs(Env())); }
  void OnError(const Napi::Error& error) override { result.Reject(error.Value()); }

  CompactCopy copy_;  // The caller may change its pixels as soon as the call returns.
  std::optional<PngFile> file_;
};

Napi::Value encodeStoredPng(const Napi::CallbackInfo& info) {
  return PngFile(PngEncoder(toPixels(info), false)).toJs(info.Env());
}

Napi::Value encodePng(const Napi::CallbackInfo& info) {
  auto work = std::make_unique<Deflation>(info.Env(), toPixels(info));
  work->Queue();
  return work.release()->result.Promise();  // A queued AsyncWorker deletes itself.
}

}  // namespace

void exportPng(Napi::Object exports) {
  exportFunction<encodePng>(exports, "encodePng");
  exportFunction<encodeStoredPng>(exports, "encodeStoredPng");
}

}  // namespace pincer

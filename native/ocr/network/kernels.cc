// Highway compiles this file once for each instruction set, by including it again. Only its headers are used: its
// library would need the host's libstdc++, and the choice at the end of this file is all that it would add.
#include "ocr/network/kernels.h"

#ifndef HWY_TARGET_INCLUDE
#ifdef __x86_64__
#include <cpuid.h>
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_STATIC_BASELINES))
#define HWY_STATIC_BASELINES (HWY_SSE2 | HWY_EMU128 | HWY_SCALAR)
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
#define HWY_TARGET_INCLUDE "ocr/network/kernels.cc"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pincer::ocr::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kPanel / 2> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kSums;
constexpr hn::Repartition<int16_t, decltype(kFloats)> kPairs;
constexpr size_t kLanes = hn::MaxLanes(kFloats);
using Floats = hn::Vec<decltype(kFloats)>;
using Sums = hn::Vec<decltype(kSums)>;

// Two vectors of outputs for each of kRowsAtOnce rows, which all stay in registers.
HWY_INLINE void multiplyTile(const Dense& layer, size_t output, const int16_t* inputs, float* sums) {
  const size_t width = layer.inputs;
  const int16_t* weights = &layer.weights[output / kPanel * kPanel * width + output % kPanel * 2];
  Sums even[kRowsAtOnce * 2], odd[kRowsAtOnce * 2];
  for (size_t index = 0; index < kRowsAtOnce * 2; index++) even[index] = odd[index] = hn::Zero(kSums);
  for (size_t input = 0; input < width; input += 2, weights += 2 * kPanel) {
    const auto first = hn::LoadU(kPairs, weights);
    const auto second = hn::LoadU(kPairs, weights + 2 * kLanes);
    HWY_UNROLL(4)
    for (size_t row = 0; row < kRowsAtOnce; row++) {
      int32_t both;
      hwy::CopyBytes<sizeof both>(inputs + row * width + input, &both);
      const auto pair = hn::BitCast(kPairs, hn::Set(kSums, both));
      even[2 * row] = hn::ReorderWidenMulAccumulate(kSums, pair, first, even[2 * row], odd[2 * row]);
      even[2 * row + 1] = hn::ReorderWidenMulAccumulate(kSums, pair, second, even[2 * row + 1], odd[2 * row + 1]);
    }
  }
  HWY_UNROLL(8)
  for (size_t index = 0; index < kRowsAtOnce * 2; index++) {
    const size_t at = output + index % 2 * kLanes;
    const Floats sum = hn::ConvertTo(kFloats, hn::RearrangeToOddPlusEven(even[index], odd[index]));
    hn::StoreU(hn::MulAdd(sum, hn::LoadU(kFloats, &layer.scales[at]), hn::LoadU(kFloats, &layer.biases[at])), kFloats,
               sums + index / 2 * layer.outputs + at);
  }
}

// Outputs are the outer loop, so that a panel's weights stay in the nearest cache for all rows.
void multiply(const Dense& layer, const int16_t* inputs, size_t rows, float* sums) {
  for (size_t output = 0; output < layer.outputs; output += 2 * kLanes) {
    for (size_t row = 0; row < rows; row += kRowsAtOnce) {
      multiplyTile(layer, output, inputs + row * layer.inputs, sums + row * layer.outputs);
    }
  }
}

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

// Lambert's continued fraction, cut after five terms. It is off by under a fifth of an activation's step.
HWY_INLINE Floats tanh(Floats x) {
  x = hn::Min(hn::Max(x, all(-3.64f)), all(3.64f));
  const Floats square = hn::Mul(x, x);
  const Floats above = hn::MulAdd(hn::Add(square, all(105)), square, all(945));
  const Floats below = hn::MulAdd(hn::MulAdd(square, all(15), all(420)), square, all(945));
  return hn::Div(hn::Mul(x, above), below);
}

HWY_INLINE Floats sigmoid(Floats x) { return hn::MulAdd(tanh(hn::Mul(x, all(0.5f))), all(0.5f), all(0.5f)); }

HWY_INLINE void storeActivations(Floats values, int16_t* to) {
  const hn::Rebind<int16_t, decltype(kFloats)> narrow;
  hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(hn::Mul(values, all(kActivationScale)))), narrow, to);
}

// Two loops, since each step of one would wait for two divisions in a row.
void updateCells(const float* gates, size_t count, float* cells, int16_t* outputs) {
  for (size_t at = 0; at < count; at += kLanes) {
    const Floats added = hn::Mul(tanh(hn::LoadU(kFloats, gates + at)), sigmoid(hn::LoadU(kFloats, gates + count + at)));
    const Floats kept = sigmoid(hn::LoadU(kFloats, gates + 2 * count + at));
    hn::StoreU(hn::MulAdd(hn::LoadU(kFloats, cells + at), kept, added), kFloats, cells + at);
  }
  for (size_t at = 0; at < count; at += kLanes) {
    const Floats shown = sigmoid(hn::LoadU(kFloats, gates + 3 * count + at));
    storeActivations(hn::Mul(tanh(hn::LoadU(kFloats, cells + at)), shown), outputs + at);
  }
}

// tanh only rises, so it is taken once, of the best of the nine windows.
void findFeatures(const Model& model, const float* pixels, size_t stride, int16_t* features) {
  constexpr size_t kArea = kWindow * kWindow;
  for (size_t at = 0; at < kFeatures; at += kLanes) {
    Floats sums[kArea];
    for (Floats& sum : sums) sum = hn::LoadU(kFloats, &model.convolutionBiases[at]);
    for (size_t tap = 0; tap < kArea; tap++) {
      const Floats weights = hn::LoadU(kFloats, &model.convolution[tap][at]);
      const float* corner = pixels + tap % kWindow * stride + tap / kWindow;
      HWY_UNROLL(9)
      for (size_t window = 0; window < kArea; window++) {
        sums[window] = hn::MulAdd(weights, all(corner[window / kWindow * stride + window % kWindow]), sums[window]);
      }
    }
    Floats best = sums[0];
    for (const Floats& sum : sums) best = hn::Max(best, sum);
    storeActivations(tanh(best), features + at);
  }
}

float findMax(const float* values, size_t count) {
  Floats best = hn::LoadU(kFloats, values);
  for (size_t at = kLanes; at < count; at += kLanes) best = hn::Max(best, hn::LoadU(kFloats, values + at));
  return hn::GetLane(hn::MaxOfLanes(kFloats, best));
}

[[maybe_unused]] constexpr Kernels kKernels{multiply, updateCells, findFeatures, findMax};

}  // namespace
}  // namespace pincer::ocr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pincer::ocr {

const Kernels& baselineKernels() { return HWY_STATIC_DISPATCH(kKernels); }

#if HWY_TARGETS & HWY_AVX2
// Asked of the processor itself, since Zig's runtime lacks what __builtin_cpu_supports needs.
static bool hasAvx2() {
  constexpr unsigned kBasicFeatures = bit_FMA | bit_OSXSAVE;
  constexpr unsigned kExtendedFeatures = bit_AVX2 | bit_BMI2;
  constexpr unsigned kVectorRegisters = 0b110;
  unsigned eax, ebx, ecx, edx;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & kBasicFeatures) != kBasicFeatures) return false;
  // The registers that the system saves when it changes threads.
  asm volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  if ((eax & kVectorRegisters) != kVectorRegisters) return false;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & kExtendedFeatures) == kExtendedFeatures;
}
#endif

const Kernels& kernels() {
#if HWY_TARGETS & HWY_AVX2
  static const bool usesAvx2 = hasAvx2();
  if (usesAvx2) return N_AVX2::kKernels;
#endif
  return baselineKernels();
}

}  // namespace pincer::ocr
#endif

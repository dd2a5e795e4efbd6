// How compiled code chooses between a function and its twin for AVX2: see compiler/backend/WideVectors.h.
#pragma once

namespace lowgo::abi {

/// What a twin may use, as LLVM names it.
constexpr const char *wideVectorFeatures = "+avx2,+bmi,+bmi2";

/// Whether the processor and the kernel support all of those.
extern "C" bool lowgo_hasWideVectors();
constexpr const char *wideVectorTest = "lowgo_hasWideVectors";

} // namespace lowgo::abi

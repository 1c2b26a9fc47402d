// Highway without its library: include this before any Highway header, and pick a target with RASTRUM_FOR_ISA.
#pragma once

#include "base/settings.h"

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define HWY_DISABLE_PCLMUL_AES
#define HWY_IS_DEBUG_BUILD 0  // Its assertions are in the library, so a debug build would not link.

namespace rastrum {

// A target that the build lacks is null.
template <class T>
T* choose_for_isa(Isa isa, T* portable, decltype(portable) avx2, decltype(portable) avx512) {
    if (isa == Isa::avx512 && avx512) return avx512;
    return isa != Isa::portable && avx2 ? avx2 : portable;
}

}  // namespace rastrum

// The address of `name` in the namespace of an instruction set.
#define RASTRUM_FOR_ISA(isa, name) \
    ::rastrum::choose_for_isa(isa, &HWY_STATIC_DISPATCH(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name))

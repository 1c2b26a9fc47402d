// Highway compiles a file of kernels once for each of the three instruction sets that Rastrum tells apart. Include this
// before any of Highway's headers. Kernels use no fused multiply-add, so that every set gives the same bits.
#pragma once

#include "base/settings.h"

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

namespace rastrum::detail {

template <class Function>
Function* choose_kernel(Function* portable, std::type_identity_t<Function*> avx2,
                        std::type_identity_t<Function*> avx512) {
    if (active_isa() >= Isa::avx512 && avx512) return avx512;
    return active_isa() >= Isa::avx2 && avx2 ? avx2 : portable;
}

}  // namespace rastrum::detail

// The build of a kernel for the instruction set in use.
#define RASTRUM_KERNEL(name) \
    ::rastrum::detail::choose_kernel(&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name))

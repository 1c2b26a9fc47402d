#include "engine/tile/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "base/simd.h"
#include "engine/edges.h"
#include "engine/tile/blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/tile/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Initialise structs of vectors with braces: an implicit constructor lacks the target, which is an error on NEON.
HWY_BEFORE_NAMESPACE();
namespace rastrum::engine::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// clang-format off
#include "engine/tile/lanes.inl"
#include "engine/tile/coverage.inl"
#include "engine/tile/small_triangles.inl"
#include "engine/tile/depth_plane.inl"
#include "engine/tile/depth_bounds.inl"
#include "engine/tile/large_triangle.inl"
#include "engine/tile/depth_stencil.inl"
#include "engine/tile/test_loops.inl"
#include "engine/tile/rasterizer.inl"
#include "engine/tile/listing.inl"
#include "engine/tile/merging.inl"
#include "engine/tile/transfer.inl"
// clang-format on

const TileKernels kKernels{rasterize,   test_late, remove_hidden, list_quads, list_pixels, prefetch_samples,
                           apply_kills, replace,   blend,         load_tile,  store_tile,  fill_plane};

}  // namespace rastrum::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rastrum::engine {

const TileKernels& tile_kernels() { return *RASTRUM_FOR_ISA(active_isa(), kKernels); }

}  // namespace rastrum::engine
#endif

#include "winsys/exports.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): libglvnd chose the name.
RASTRUM_EXPORT int __glx_Main(uint32_t version, const void* exports, void* /*vendor*/, void* imports) {
    return rastrum_glx_main(version, exports, imports);
}

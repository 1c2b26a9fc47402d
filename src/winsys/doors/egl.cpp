#include "winsys/exports.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): libglvnd chose the name.
RASTRUM_EXPORT unsigned __egl_Main(uint32_t version, const void* exports, void* /*vendor*/, void* imports) {
    return rastrum_egl_main(version, exports, imports);
}

// What glReadPixels and the commands that copy take from the read framebuffer: GL 2.1 §4.3.2.
#pragma once

#include "gl/image/format/client_format.h"
#include "gl/image/pixel/transfer.h"
#include "gl/image/planes.h"

namespace rastrum::gl {

struct SourcePixels {
    Planes planes;           // From the corner of the area.
    PlaneSurfaces resolved;  // Holds the rows, if the source was multisampled.
};

// Each area must be inside the bounds, and not empty.
struct ReadSource {
    SourcePixels read(Context& context, const Rect& area) const;
    // `target_area` has the size of `area`.
    void copy(Context& context, const Transfer& transfer, const Rect& area, const PlaneSurfaces& target,
              const Rect& target_area) const;

    PixelKind kind = PixelKind::color;
    PlaneSurfaces surfaces;
    Rect bounds;
};

Error find_read_source(Context& context, PixelKind kind, ReadSource& source);

// Colour takes the mean of its samples; integers, depth and stencil take the first.
void resolve_samples(Context& context, PixelKind kind, const engine::Surface& source, const Rect& area,
                     const engine::Surface& target, int x, int y);

}  // namespace rastrum::gl

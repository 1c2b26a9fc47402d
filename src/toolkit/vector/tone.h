#pragma once

#include "rastrum/render_settings.h"

namespace rastrum::drawing {

// From light to the colours of a document: sRGB and straight alpha, from 0 to 255. They are those of `develop`, but
// not rounded, so that contours can be drawn between them.
class Tone {
public:
    explicit Tone(const OutputSettings& settings);

    // The light is premultiplied.
    Vec4 operator()(Float4 light) const;

private:
    Vec3 stored(Vec3 light) const;

    double gain_;
    ToneMap map_;
    Transfer transfer_;
};

}  // namespace rastrum::drawing

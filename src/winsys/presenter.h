#pragma once

#include <memory>
#include <optional>

#include "engine/image.h"
#include "engine/renderer.h"

namespace rastrum::winsys {

struct Size {
    int width = 0, height = 0;

    bool operator==(const Size&) const = default;
};

using ImagePointer = std::shared_ptr<engine::Image>;

// Where a surface's pictures go: an X window or pixmap, or the application's memory.
class Presenter {
public:
    virtual ~Presenter() = default;

    // A single-sampled image that can be shown without a copy, or null if any other is as good.
    virtual ImagePointer make_image(const Format& /*format*/, Size /*size*/) { return nullptr; }

    // Starts to show `image`, which must then not change before finish() or the next show() has returned.
    virtual void show(const ImagePointer& image, engine::Renderer& renderer) = 0;
    virtual void finish() {}

    // Copies what others have drawn on the target into `image`.
    virtual void fetch(const ImagePointer& /*image*/, engine::Renderer& /*renderer*/) {}

    // The target's size, if it can change. `recent` may be a few milliseconds old, and then costs no wait.
    enum class Age { recent, now };
    virtual std::optional<Size> size(Age /*age*/) { return std::nullopt; }
};

}  // namespace rastrum::winsys

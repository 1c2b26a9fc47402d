#include <GL/osmesa.h>

#include <cstdint>
#include <vector>

#include "features/door.h"

namespace features {
namespace {

class OsMesaSurface final : public Surface {
public:
    explicit OsMesaSurface(const SurfaceRequest& request) : request_(request), pixels_(request.width * request.height) {
        const int deep = request.buffers != Buffers::color;
        const int accumulation = request.buffers == Buffers::accumulation ? 16 : 0;
        context_ = OSMesaCreateContextExt(OSMESA_RGBA, 24 * deep, 8 * deep, accumulation, nullptr);
        make_current();
    }
    ~OsMesaSurface() override {
        OSMesaMakeCurrent(nullptr, nullptr, 0, 0, 0);
        OSMesaDestroyContext(context_);
    }
    void make_current() override {
        require(OSMesaMakeCurrent(context_, pixels_.data(), GL_UNSIGNED_BYTE, request_.width, request_.height),
                "no OSMesa context");
    }
    void present() override { glFinish(); }

private:
    SurfaceRequest request_;
    std::vector<uint32_t> pixels_;
    OSMesaContext context_;
};

}  // namespace

std::unique_ptr<Surface> open_surface(const SurfaceRequest& request) {
    return std::make_unique<OsMesaSurface>(request);
}

}  // namespace features

int main() { return features::serve(); }

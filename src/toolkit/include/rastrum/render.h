// From a scene to a picture:
//
//     const Shot shot(load_scene("model.glb"));
//     const RenderResult result = make_raster_renderer()->render(shot);
#pragma once

#include "rastrum/frame.h"
#include "rastrum/load.h"

namespace rastrum {

// The images beside the colour are there if the settings ask. They are not antialiased: each holds the nearest surface
// at the pixel's centre, through the middle of the lens, as the shutter opens.
struct RenderResult {
    // Linear light, premultiplied by alpha, without the backdrop's colours and the layers.
    FloatImage color{1, 1};
    // Along the camera's axis, in the world's units; infinite where there is nothing.
    std::optional<Grid<float>> depth;
    // The shading normal in the world, on the camera's side; zero where there is nothing.
    std::optional<Grid<Float3>> normals;
    // 0 where there is nothing.
    std::optional<Grid<uint32_t>> object_ids;
};

// Keep one for many frames and files: it holds on to what the last frame needed. One thread at a time may use it.
class Renderer {
public:
    virtual ~Renderer() = default;

    RenderResult render(const Shot& shot, double time = 0, const Progress& progress = {}) {
        return draw(shot, time, progress);
    }

private:
    virtual RenderResult draw(const Shot& shot, double time, const Progress& progress) = 0;
};

// Whose OpenGL the raster renderer uses.
enum class Driver { rastrum, system };

std::unique_ptr<Renderer> make_raster_renderer(Driver driver = Driver::rastrum, const WarningSink& warn = {});
std::unique_ptr<Renderer> make_ray_renderer(const WarningSink& warn = {});

// The vector renderer: a whole SVG document, with the backdrop and the layers.
std::string render_svg(const Shot& shot, double time = 0, const Progress& progress = {}, const WarningSink& warn = {});

}  // namespace rastrum

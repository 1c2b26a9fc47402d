#include "rastrum/frame.h"
#include "rastrum/load.h"
#include "rastrum/svg_canvas.h"
#include "toolkit/scene_file/source.h"

// The model and picture readers are left out, so that the time goes to the scene's own.
rastrum::Scene rastrum::load_model(const std::string& file, const WarningSink& /*warn*/) {
    throw FileError(file, "not read");
}
rastrum::TexturePtr rastrum::load_texture(const std::string& file) { throw FileError(file, "not read"); }

// Reading may throw only a FileError, and evaluating only an Error. The budget is small, to keep each run short.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace rastrum;
    Scene scene;
    try {
        scene_file::Load load{.budget = {.bytes = 1e6, .steps = 1e6, .nodes = 200}};
        scene = scene_file::read_scene({data, size}, "fuzz.yaml", load);
    } catch (const FileError&) {
        return 0;
    }
    try {
        SvgCanvas canvas(16, 16);
        for (const Layer& layer : scene.layers) layer.draw(canvas, 0.5);
        scene.settings.width = scene.settings.height = 16;
        scene.settings.view.fit_time = 0;
        Shot(std::move(scene)).frame(0.5);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}

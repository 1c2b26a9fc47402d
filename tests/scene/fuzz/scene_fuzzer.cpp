#include <algorithm>
#include <random>

#include "rastrum/frame.h"
#include "rastrum/load.h"
#include "rastrum/svg_canvas.h"
#include "toolkit/scene_file/source.h"

// The model and picture readers are left out, so that the time goes to the scene's own.
rastrum::Scene rastrum::load_model(const std::string& file, const WarningSink& /*warn*/) {
    throw FileError(file, "not read");
}
rastrum::TexturePtr rastrum::load_texture(const std::string& file) { throw FileError(file, "not read"); }

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own.
extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t most);

// Changed bytes seldom get past the keys, so every other mutation keeps the structure and gives a number an awkward
// value.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most, unsigned seed) {
    constexpr std::array kAwkward{"0",    "1",      "-1",    "2",    "3",          "0.5",  "90",
                                  "180",  "360",    "256",   "1e-9", "1e9",        "-1e9", "1e-30",
                                  "1e30", "1e-320", "1e308", ".nan", "2147483648", "[]"};
    std::minstd_rand random(seed);
    std::string text(data, size);
    const size_t first = text.find_first_of("0123456789", random() % (size + 1));
    if (first == text.npos || random() % 2 == 0) return LLVMFuzzerMutate(data, size, most);
    const size_t start = text.find_last_not_of("0123456789.-", first) + 1;
    text.replace(start, text.find_first_not_of("0123456789.e-", first) - start, kAwkward[random() % kAwkward.size()]);
    return text.copy(data, most);
}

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

// The program behind `rastrum view`.
#include <getopt.h>

#include <cstdio>
#include <cstdlib>

#include "cli/commands.h"
#include "cli/driver.h"
#include "cli/render/value.h"
#include "cli/view/viewer.h"

namespace rastrum::cli {
namespace {

constexpr const char* kViewHelp = R"text(Usage: rastrum view FILE [OPTION...]

Shows a model or a scene file in a window.

  -s, --size WxH            Of the window; one number makes a square
      --up AXIS             x, y, z, -x, -y or -z
      --camera NAME         One of the file's, by name or number, or auto to frame the scene
      --driver rastrum|system
                            Whose OpenGL to use; the system's may be a GPU

  Drag                      Orbit
  Right, middle or Shift drag
                            Pan
  Wheel, + and -            Zoom
  Space                     Play or pause the animation
  e                         Shaded, with edges, wireframe or hidden lines
  s                         Shadows on or off
  r                         Back to the first view
  q or Escape               Close
)text";

struct ViewRequest {
    std::string file;
    std::optional<glm::ivec2> size;
    std::optional<Vec3> up;
    std::optional<std::string> camera;
    rastrum::Driver driver = rastrum::Driver::rastrum;
    bool help = false;
};

ViewRequest parse_view_request(int count, char** words) {
    constexpr option kOptions[] = {
        {"size", required_argument, nullptr, 's'},   {"up", required_argument, nullptr, 'u'},
        {"camera", required_argument, nullptr, 'c'}, {"driver", required_argument, nullptr, 'd'},
        {"help", no_argument, nullptr, 'h'},         {}};
    ViewRequest request;
    for (int code; (code = getopt_long(count, words, ":s:h", kOptions, nullptr)) != -1;) {
        switch (code) {
            case 's': request.size = Value("--size", optarg).size(); break;
            case 'u': request.up = Value("--up", optarg).axis(); break;
            case 'c': request.camera = optarg; break;
            case 'd': request.driver = rastrum::Driver(Value("--driver", optarg).choice("rastrum|system")); break;
            case 'h': request.help = true; return request;
            case ':': throw Failure(kBadUsage, std::string(words[optind - 1]) + " needs a value");
            default:
                throw Failure(kBadUsage,
                              std::string("there is no option ") + words[optind - 1] + "; see rastrum view --help");
        }
    }
    if (optind + 1 != count) throw Failure(kBadUsage, "view needs one model or scene file; see rastrum view --help");
    request.file = words[optind];
    return request;
}

Shot load_shot(const ViewRequest& request, const WarningSink& warn) {
    Scene scene = load_scene(request.file, warn);
    RenderSettings& settings = scene.settings;
    if (request.size) std::tie(settings.width, settings.height) = std::pair(request.size->x, request.size->y);
    settings.view.up = request.up.value_or(settings.view.up);
    settings.view.camera = request.camera.value_or(settings.view.camera);
    settings.view.fit_ball = true;  // so that the scene stays in the window from every side
    settings.transparent = settings.depth = settings.normals = settings.object_ids = false;
    if (settings.renderer != RendererKind::raster) settings.samples = 0;
    return Shot(std::move(scene));
}

int view(int count, char** words) {
    const ViewRequest request = parse_view_request(count, words);
    if (request.help) return std::fputs(kViewHelp, stdout) < 0;
    const WarningSink warn = [](const std::string& message) { log_line("warning: " + message); };
    Shot shot = load_shot(request, warn);
    // libglvnd asks for the window's driver by name, and finds it loaded already.
    if (request.driver == rastrum::Driver::rastrum)
        for (const auto& [name, value] : Driver().environment()) setenv(name.c_str(), value.c_str(), 1);
    const std::unique_ptr<Renderer> renderer = make_raster_renderer(request.driver, warn);
    Viewer(std::move(shot), *renderer, request.file + " - Rastrum").run();
    return 0;
}

}  // namespace
}  // namespace rastrum::cli

int main(int count, char** words) { return rastrum::cli::report_failures(rastrum::cli::view, count, words); }

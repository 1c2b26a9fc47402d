#include <cstdio>
#include <utility>

#include "cli/render/options.h"

namespace rastrum::cli {
namespace {

constexpr size_t kHelpIndent = 28, kHelpColumns = 100;

constexpr const char* kIntroduction = R"text(Usage: rastrum render FILE... [OPTION...]

Makes a framed, lit picture of each model (glTF, OBJ, STL, PLY and more) or scene file (YAML).
Options replace what a scene file says.

Examples:
  rastrum render model.glb -o model.png
  rastrum render *.stl -o thumbnails/ --size 256 --transparent
  rastrum render model.glb -o spin.gif --turntable 60 --size 480
  rastrum render scene.yaml -o scene.exr --renderer ray --path-tracing --samples 256
  rastrum render part.stl -o part.svg --style hidden-line --projection orthographic
  rastrum render model.glb --turntable 36 -o 'rgb/{frame}.png' --depth 'depth/{frame}.npy'
  rastrum render walk.glb --frames all -o - | ffmpeg -f image2pipe -r 24 -i - walk.mp4
  mpirun -n 8 rastrum render film.yaml -o 'frames/{frame}.png'
)text";

std::string help_entry(const Option& option) {
    std::string entry, line = option.letter ? std::string("  -") + option.letter + ", --" : "      --";
    line += option.name + (option.value ? ' ' + std::string(option.value) : "");
    for (std::string_view rest = option.help; !rest.empty();) {
        if (line.size() + 2 > kHelpIndent) entry += std::exchange(line, "") + '\n';
        line.resize(kHelpIndent, ' ');
        const size_t room = kHelpColumns - kHelpIndent, cut = rest.size() > room ? rest.rfind(' ', room) : rest.size();
        line += rest.substr(0, cut);
        rest.remove_prefix(std::min(cut + 1, rest.size()));
    }
    return entry + line;
}

}  // namespace

void print_help() {
    std::fputs(kIntroduction, stdout);
    for (const OptionGroup& group : option_groups()) {
        std::printf("\n%s:\n", group.title);
        for (const Option& option : group.options) std::puts(help_entry(option).c_str());
    }
    std::puts("\nThe exit status is 0 if all was written, 1 if a file failed, and 2 for a mistake in the command.");
}

}  // namespace rastrum::cli

#include "cli/render/target.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "toolkit/support/file.h"

namespace rastrum::cli {
namespace {

// Not {name}.png, which is often a model's texture.
constexpr const char* kDefaultName = "{name}-render";

const char* ending_of(FileFormat format) {
    constexpr const char* kEndings[] = {".png", ".jpg", ".exr", ".svg", ".gif", ".tif", ".npy", ".json"};
    return kEndings[int(format)];
}

bool is_terminal(const detail::Destination& to) {
    if (to.descriptor) return isatty(*to.descriptor);
    if (!std::filesystem::is_character_file(to.path)) return false;
    const int device = open(to.path.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK);
    const bool answer = isatty(device);
    close(device);
    return answer;
}

std::optional<FileFormat> implied_format(const Request& request, Content content) {
    if (content == Content::object_names) return FileFormat::json;
    if (!request.format && content == Content::color && request.renderer == RendererKind::vector)
        return FileFormat::svg;
    return request.format;
}

void check_renderer(const Request& request, const Output& output) {
    if (output.content != Content::color || !request.renderer) return;
    const bool is_svg = output.format == FileFormat::svg;
    if (is_svg != (request.renderer == RendererKind::vector))
        throw FileError(output.file,
                        is_svg ? "only --renderer vector writes SVG" : "--renderer vector writes only SVG");
}

Target target_of(const Request& request, const Output& asked) {
    std::error_code absent;
    const bool is_folder = asked.file.ends_with('/') || std::filesystem::is_directory(asked.file, absent);
    const std::string name = is_folder ? asked.file + (asked.file.ends_with('/') ? "{name}" : "/{name}") : asked.file;
    Target target{NamePattern(name.empty() ? kDefaultName : name), asked.content};
    target.adds_ending = is_folder || name.empty();
    std::optional<FileFormat> format = format_of(name) ? format_of(name) : implied_format(request, asked.content);
    if (target.adds_ending) format = target.format = format.value_or(FileFormat::png);

    Output first = target.output(request.inputs[0], 0);
    first.format = format;
    first.format = target.format = check_output(first, request.transparent);
    check_renderer(request, first);
    const detail::Destination to(first.file);
    target.is_stream = to.is_stream;
    if (target.format != FileFormat::svg && target.format != FileFormat::json && is_terminal(to))
        throw FileError(first.file,
                        "a picture's bytes would garble the terminal; name a file, or add > FILE or a pipe");
    return target;
}

}  // namespace

Output Target::output(const std::string& input, int frame) const {
    return {pattern.fill(input, frame) + (adds_ending ? ending_of(format) : ""), content, format};
}

std::vector<Target> targets_of(const Request& request) {
    std::vector<Target> targets;
    for (const Output& output : request.outputs.empty() ? std::vector<Output>(1) : request.outputs)
        targets.push_back(target_of(request, output));
    const auto has_format = [&](const Target& target) { return target.format == request.format; };
    if (request.format && std::none_of(targets.begin(), targets.end(), has_format))
        throw Error("--format disagrees with the ending of the output's name");
    return targets;
}

}  // namespace rastrum::cli

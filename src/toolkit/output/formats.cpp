#include "toolkit/output/formats.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "toolkit/support/check.h"
#include "toolkit/support/file.h"
#include "toolkit/support/text.h"

namespace rastrum {
namespace {

constexpr std::pair<std::string_view, FileFormat> kEndings[] = {
    {".png", FileFormat::png}, {".jpg", FileFormat::jpeg},  {".jpeg", FileFormat::jpeg}, {".exr", FileFormat::exr},
    {".svg", FileFormat::svg}, {".gif", FileFormat::gif},   {".tif", FileFormat::tiff},  {".tiff", FileFormat::tiff},
    {".npy", FileFormat::npy}, {".json", FileFormat::json},
};

// Finds before a long render what would otherwise be found after it.
void check_writable(const std::string& name, const detail::Destination& to) {
    if (to.descriptor) return;
    const auto refuse = [&](int error) {
        detail::fail({"cannot write ", name, ": ", std::generic_category().message(error)});
    };
    if (access(to.path.c_str(), W_OK) != 0 && errno != ENOENT) refuse(errno);
    if (to.is_stream) return;
    std::filesystem::path folder = std::filesystem::path(to.path).parent_path();
    for (; access(folder.c_str(), W_OK | X_OK) != 0; folder = folder.parent_path())
        if (errno != ENOENT) refuse(errno);
}

}  // namespace

std::optional<FileFormat> format_of(std::string_view file) {
    const std::string name = detail::lower_case(file);
    for (const auto& [ending, format] : kEndings)
        if (name.ends_with(ending)) return format;
    return std::nullopt;
}

const char* output::format_name(FileFormat format) {
    constexpr const char* kNames[] = {"PNG", "JPEG", "EXR", "SVG", "GIF", "CMYK TIFF", "NPY", "JSON"};
    return kNames[int(format)];
}

void output::check_format(FileFormat format, Content content, bool transparent) {
    if (content == Content::object_names) {
        if (format != FileFormat::json)
            detail::fail({"the objects' names are written as JSON, not as ", format_name(format)});
    } else if (content != Content::color) {
        if (format != FileFormat::png && format != FileFormat::exr && format != FileFormat::npy)
            detail::fail(
                {format_name(format), " cannot keep the values of depths, normals or ids; use PNG, EXR or NPY"});
    } else if (format == FileFormat::json) {
        detail::fail({"JSON cannot hold a picture"});
    } else if (transparent && (format == FileFormat::jpeg || format == FileFormat::tiff)) {
        detail::fail({format_name(format), " has no alpha for a transparent background; use PNG, EXR, GIF or SVG"});
    }
}

FileFormat check_output(const Output& output, bool transparent) {
    const detail::Destination to(output.file);
    std::optional<FileFormat> format = output.format ? output.format : format_of(output.file);
    if (!format && output.content == Content::object_names) format = FileFormat::json;
    if (!format && to.is_stream) format = FileFormat::png;
    try {
        if (!format) detail::fail({"the name must end in .png, .jpg, .exr, .svg, .gif, .tif or .npy"});
        output::check_format(*format, output.content, transparent);
    } catch (const Error& error) {
        throw FileError(output.file, error.what());
    }
    check_writable(output.file, to);
    return *format;
}

}  // namespace rastrum

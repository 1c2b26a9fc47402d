// From a shot to files:
//
//     render_to_file(Shot(load_scene("model.glb")), "model.png");
#pragma once

#include "rastrum/icc.h"
#include "rastrum/render.h"

namespace rastrum {

// The picture as a screen shows it: exposed and tone mapped, over the backdrop, among the layers, and dithered.
Image develop(const Shot& shot, const RenderResult& result, double time = 0);

enum class FileFormat { png, jpeg, exr, svg, gif, tiff, npy, json };

// By the name's ending, in either case.
std::optional<FileFormat> format_of(std::string_view file);

// What a file holds. docs/render.md has the encodings.
enum class Content { color, depth, normals, object_ids, object_names };

// For TIFF, which is CMYK.
struct PrintSettings {
    std::optional<IccProfile> profile;  // a press's, which is embedded; none: ideal inks
    RenderingIntent intent = RenderingIntent::perceptual;
    double dots_per_inch = 300;
};

struct FileSettings {
    int jpeg_quality = 92;
    // A PNG's steps for each unit of depth. None: each picture's farthest surface is 65535.
    std::optional<double> depth_scale;
    PrintSettings print;
};

struct Output {
    std::string file;  // a file, a pipe or a device, such as /dev/stdout
    Content content = Content::color;
    std::optional<FileFormat> format;  // none: by the name, or PNG for a pipe or a device
};

// The format that an output is written in. Throws if there is none, if it cannot hold the content or the transparency,
// or if the file could not be written.
FileFormat check_output(const Output& output, bool transparent = false);

// The bytes of a file, in any format but SVG.
std::vector<uint8_t> encode(const Shot& shot, const RenderResult& result, double time, Content content,
                            FileFormat format, const FileSettings& settings = {});

// One frame, and what is written of it.
struct Take {
    double time = 0;
    std::vector<Output> outputs;
};

// Renders with the renderer that a shot asks for, or for SVG with the vector one. Keep one for many shots.
class Exporter {
public:
    explicit Exporter(FileSettings settings = {}, Driver driver = Driver::rastrum, WarningSink warn = {});

    // Every output is checked first. A frame is encoded while the next is rendered, and its files are replaced whole or
    // not at all; missing folders are made. Takes that name the same GIF are its frames, and play at their times.
    void write(const Shot& shot, std::span<const Take> takes, const Progress& progress = {});

private:
    Renderer& renderer_for(const Shot& shot);

    FileSettings settings_;
    Driver driver_;
    WarningSink warn_;
    std::unique_ptr<Renderer> raster_, ray_;
};

void render_to_file(const Shot& shot, const std::string& file, double time = 0);

}  // namespace rastrum

#pragma once

#include "cli/render/name_pattern.h"
#include "cli/render/request.h"

namespace rastrum::cli {

// One output of the command line, which stands for a file of each input and frame.
struct Target {
    NamePattern pattern;
    Content content = Content::color;
    FileFormat format = FileFormat::png;
    bool is_stream = false;
    bool adds_ending = false;  // a folder was given, or nothing

    bool has_file_per_frame() const { return format != FileFormat::gif && content != Content::object_names; }
    // Programs such as ffmpeg read these one after another from a pipe.
    bool can_be_joined() const { return is_stream && (format == FileFormat::png || format == FileFormat::jpeg); }
    Output output(const std::string& input, int frame) const;
};

// Throws if an output cannot be what the request asks of it.
std::vector<Target> targets_of(const Request& request);

}  // namespace rastrum::cli

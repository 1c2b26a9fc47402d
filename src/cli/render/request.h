// What a command line asks for.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "rastrum/output.h"

namespace rastrum::cli {

inline constexpr int kMaxFrames = 1000000;

// Frame n shows the time n / fps.
struct FrameRange {
    int first = 0;
    std::optional<int> last;  // none: to the end of the animation
    int step = 1;
};

struct EnvironmentRequest {
    std::vector<std::string> files;
    std::optional<EnvironmentMapping> mapping;
    std::optional<double> intensity, rotation;
};

struct Request {
    std::vector<std::string> inputs;
    std::vector<Output> outputs;  // their names are patterns
    std::optional<FileFormat> format;
    FileSettings files;
    std::string profile;

    std::optional<double> time;
    std::optional<FrameRange> frames;
    std::optional<int> turntable;  // frames in one turn
    std::optional<std::string> shard;

    std::optional<RendererKind> renderer;
    Driver driver = Driver::rastrum;
    bool transparent = false, path_tracing = false;
    std::optional<std::string> camera;
    std::string framing_option;  // one of those given that place the framing camera
    std::optional<Vec3> eye, target;
    EnvironmentRequest environment;
    // The options that only replace what a scene's file says, in their order.
    std::vector<std::function<void(Scene&)>> edits;

    bool quiet = false, help = false;
};

// The words after `render`. Throws Failure.
Request parse_request(int count, char** words);

void print_help();

}  // namespace rastrum::cli

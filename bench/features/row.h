#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "features/door.h"

namespace features {

/// What a row is asked for. Its context is new, and its projection maps units to pixels.
struct Job {
    int width;
    int height;
    double load;  ///< 1 for the large size.
    Surface& surface;

    /// How many triangles, draws or the like there are, if the large size has `large`.
    int count(int large) const { return std::max(1, int(large * load)); }
    double pixels() const { return double(width) * height; }
};

struct Work {
    /// What is timed, up to the end of a `glFinish`. Each call must do the same work and leave the same picture.
    std::function<void()> frame;
    /// Puts the result in the read framebuffer, if `frame` does not.
    std::function<void()> show = [] {};
    /// The least that a frame must read and write, where that is what bounds it.
    double bytes = 0;
};

struct Row {
    std::string name;
    std::function<Work(const Job&)> prepare;
    /// The window systems that it goes through by default.
    std::string doors = "egl";
    Buffers buffers = Buffers::depth_stencil;
    bool on_screen = false;
};

using Rows = std::vector<Row>;
constexpr const char* kEveryDoor = "egl,glx,osmesa";

/// A row's `prepare`, from a function that takes more than the job.
template <class... Parameters, class... Arguments>
std::function<Work(const Job&)> with(Work (*prepare)(const Job&, Parameters...), Arguments... arguments) {
    return [=](const Job& job) { return prepare(job, arguments...); };
}

Rows primitive_rows();
Rows submission_rows();
Rows state_rows();
Rows texture_rows();
Rows fragment_rows();
Rows transfer_rows();
Rows system_rows();

}  // namespace features

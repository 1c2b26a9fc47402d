// Each line of standard input is a request, and gets one line in answer:
//   list                                            NAME:DOORS:ON_SCREEN for each row
//   bandwidth THREADS                               bytes read and written in a millisecond
//   run NAME WIDTH HEIGHT LOAD MILLISECONDS PICTURE milliseconds for a frame, its bytes, renderer and version
#include <chrono>
#include <cstring>
#include <fstream>
#include <iostream>
#include <thread>

#include "features/row.h"
#include "features/scene.h"

namespace features {
namespace {

Rows all_rows() {
    Rows all;
    for (const Rows& rows : {primitive_rows(), submission_rows(), state_rows(), texture_rows(), fragment_rows(),
                             transfer_rows(), system_rows()}) {
        all.insert(all.end(), rows.begin(), rows.end());
    }
    return all;
}

/// The median of at least three calls, after one that compiles and touches memory.
double median_milliseconds(const std::function<void()>& call, double budget) {
    using Clock = std::chrono::steady_clock;
    call();
    std::vector<double> times;
    for (double spent = 0; spent < budget || times.size() < 3; spent += times.back()) {
        const auto start = Clock::now();
        call();
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

double copy_bandwidth(int threads) {
    const size_t share = (size_t{96} << 20) / threads;  // Past any cache that a core can reach.
    const std::vector<char> from(share * threads, 1);
    std::vector<char> to(from.size());
    const auto copy = [&] {
        std::vector<std::jthread> pool;
        pool.reserve(threads);
        for (int i = 0; i < threads; ++i) {
            pool.emplace_back([&, i] { std::memcpy(&to[i * share], &from[i * share], share); });
        }
    };
    return 2.0 * from.size() / median_milliseconds(copy, 0);
}

void save_picture(const Job& job, const std::string& path) {
    std::vector<char> pixels(job.width * job.height * 4);
    glReadPixels(0, 0, job.width, job.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    require(bool(std::ofstream(path).write(pixels.data(), pixels.size())), "cannot write the picture");
}

void run(const Rows& rows) {
    std::string name, picture;
    int width = 0, height = 0;
    double load = 0, budget = 0;
    std::cin >> name >> width >> height >> load >> budget;
    std::getline(std::cin >> std::ws, picture);
    const auto row = std::ranges::find(rows, name, &Row::name);
    require(row != rows.end(), "no such row");

    const auto surface = open_surface({width, height, row->buffers, row->on_screen});
    const Job job{width, height, load, *surface};
    begin_scene(job);
    const Work work = row->prepare(job);
    const auto finished_frame = [&] {
        work.frame();
        glFinish();
    };
    const double milliseconds = median_milliseconds(finished_frame, budget);
    work.show();
    save_picture(job, picture);
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    std::cout << milliseconds << ' ' << work.bytes << ' ' << glGetString(GL_RENDERER) << ' ' << glGetString(GL_VERSION);
}

void answer(const std::string& request, const Rows& rows) {
    if (request == "run") return run(rows);
    if (int threads = 0; request == "bandwidth" && std::cin >> threads) {
        std::cout << copy_bandwidth(threads);
        return;
    }
    require(request == "list", "no such request");
    for (const Row& row : rows) std::cout << row.name << ':' << row.doors << ':' << row.on_screen << ' ';
}

}  // namespace

int serve() {
    const Rows rows = all_rows();
    for (std::string request; std::cin >> request; std::cout << std::endl) {
        try {
            answer(request, rows);
        } catch (const std::exception& error) {
            std::cout << "failed: " << error.what();
        }
    }
    return 0;
}

}  // namespace features

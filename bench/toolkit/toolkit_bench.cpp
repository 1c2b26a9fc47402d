// The canvas beside Cairo, and the fractals by instruction set and thread count. An argument keeps only the rows whose
// names contain it.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>

#include "base/settings.h"
#include "rastrum/fractals.h"
#include "toolkit/cairo_peer.h"
#include "toolkit/support/random.h"

namespace {

using namespace rastrum;

constexpr int kSide = 1024, kRounds = 7;

double seconds(clockid_t clock, const std::function<void()>& work) {
    timespec start{}, end{};
    clock_gettime(clock, &start);
    work();
    clock_gettime(clock, &end);
    return double(end.tv_sec - start.tv_sec) + double(end.tv_nsec - start.tv_nsec) * 1e-9;
}

detail::Random chance(1);

Vec2 point_within(double size) { return {chance.uniform() * size, chance.uniform() * size}; }

// Shapes that fit a square of `size` at the origin.
Path circle(double size) { return Path().circle(Vec2(size / 2), size / 2); }
Path rectangle(double size) { return Path().rectangle({0, 0}, Vec2(size)); }
Path segment(double size) {
    return Path().move_to({0, chance.uniform() * size}).line_to({size, chance.uniform() * size});
}

Path scribble(double size) {
    Path path;
    for (int i = 0; i < 10; ++i) path.line_to(point_within(size));
    return path;
}

Path curves(double size) {
    Path path = Path().move_to(point_within(size));
    for (int i = 0; i < 4; ++i) path.cubic_to(point_within(size), point_within(size), point_within(size));
    return path;
}

Path plot(double size) {
    Path path;
    for (int i = 0; i < 1000; ++i)
        path.line_to(Vec2(i / 1000.0, 0.5 + 0.4 * std::sin(i / 60.0) + 0.04 * chance.uniform()) * size);
    return path;
}

// Every other drawing is translucent, in each row of the table.
Color color_of(int index) { return {chance.uniform(), chance.uniform(), chance.uniform(), index % 2 == 0 ? 1 : 0.6}; }

class Table {
public:
    explicit Table(std::string filter) : filter_(std::move(filter)) {}

    bool wants(const std::string& name) const { return name.find(filter_) != std::string::npos; }

    void shapes(const std::string& name, Path (*make)(double), int size,
                const std::optional<StrokeStyle>& pen = {}) const {
        std::vector<std::pair<Path, Color>> scene(size < 20 ? 4000 : size < 200 ? 600 : 40);
        for (int i = 0; i < std::ssize(scene); ++i)
            scene[i] = {Path().append(make(size), Transform::translation(point_within(kSide - size))), color_of(i)};
        const auto draw = [&](auto& canvas) {
            for (const auto& [path, color] : scene) {
                if (pen)
                    canvas.stroke(path, color, *pen);
                else
                    canvas.fill(path, color);
            }
        };
        race(name, size, scene.size(), draw, draw);
    }

    void text(int size) const {
        const std::string line = size < 50    ? "Sphinx of black quartz, judge my vow. 0123456789"
                                 : size < 200 ? "Sphinx of quartz"
                                              : "Sphinx";
        const Font font = Font::load(RASTRUM_TEST_FONT);
        const TextStyle style{size};
        std::vector<std::pair<Vec2, Color>> scene(size < 50 ? 600 : 60);
        for (int i = 0; i < std::ssize(scene); ++i)
            scene[i] = {point_within(1) * Vec2(kSide - font.width(line, style), kSide - 1.25 * size) + Vec2(0, size),
                        color_of(i)};
        race(
            "text, per glyph", size, scene.size() * line.size(),
            [&](PixelCanvas& canvas) {
                for (const auto& [position, color] : scene) canvas.text(line, position, font, color, style);
            },
            [&](test::CairoCanvas& canvas) {
                canvas.use_font(size);
                for (const auto& [position, color] : scene) canvas.text(line, position, color);
            });
    }

private:
    // The two take turns, and each keeps its best round.
    void race(const std::string& name, int size, size_t count, const std::function<void(PixelCanvas&)>& ours,
              const std::function<void(test::CairoCanvas&)>& theirs) const {
        if (!wants(name)) return;
        PixelCanvas canvas(kSide, kSide, kWhite);
        test::CairoCanvas cairo(kSide, kSide, kWhite);
        Vec2 best(1e9);
        for (int round = 0; round < kRounds; ++round) {
            const double first = seconds(CLOCK_PROCESS_CPUTIME_ID, [&] { ours(canvas); });
            best = glm::min(best, Vec2(first, seconds(CLOCK_PROCESS_CPUTIME_ID, [&] { theirs(cairo); })));
        }
        best *= 1e6 / double(count);
        std::printf("| %-24s | %4d | %10.3f | %10.3f | %5.1fx |\n", name.c_str(), size, best[0], best[1],
                    best[1] / best[0]);
        std::fflush(stdout);
    }

    std::string filter_;
};

void time_canvas(const Table& table) {
    std::printf("| Drawing                  | Size | Rastrum µs |   Cairo µs |  Ratio |\n|---|--:|--:|--:|--:|\n");
    const auto at_each_size = [&](const std::string& name, Path (*make)(double),
                                  const std::optional<StrokeStyle>& pen = {}) {
        for (const int size : {8, 64, 800}) table.shapes(name, make, size, pen);
    };
    at_each_size("fill circle", circle);
    at_each_size("fill rectangle", rectangle);
    at_each_size("fill tangled polygon", scribble);
    at_each_size("fill tangled curves", curves);
    at_each_size("stroke line", segment, StrokeStyle{});
    at_each_size("stroke circle", circle, StrokeStyle{2});
    at_each_size("stroke tangled polyline", scribble, StrokeStyle{2});
    at_each_size("stroke tangled curves", curves, StrokeStyle{2, LineCap::round, LineJoin::round});
    table.shapes("stroke curves, 24 wide", curves, 800, StrokeStyle{24, LineCap::round, LineJoin::round});
    table.shapes("stroke curves, dashed", curves, 800, StrokeStyle{.width = 2, .dashes = {8, 4}});
    table.shapes("stroke 1000-point plot", plot, 1000, StrokeStyle{1.5, LineCap::butt, LineJoin::round});
    for (const int size : {12, 32, 96, 256}) table.text(size);
}

void print_elapsed_and_cpu(const std::function<void()>& work) {
    Vec2 best(1e9);
    for (int round = 0; round < 3; ++round) {
        double cpu = 0;
        const double elapsed = seconds(CLOCK_MONOTONIC, [&] { cpu = seconds(CLOCK_PROCESS_CPUTIME_ID, work); });
        if (elapsed < best[0]) best = {elapsed, cpu};
    }
    std::printf(" %7.0f | %6.0f |", best[0] * 1e3, best[1] * 1e3);
}

void time_fractals() {
    const std::array fern{IfsMap::planar(0, 0, 0, 0.16, 0, 0, 1), IfsMap::planar(0.85, 0.04, -0.04, 0.85, 0, 1.6, 85),
                          IfsMap::planar(0.2, -0.26, 0.23, 0.22, 0, 1.6, 7),
                          IfsMap::planar(-0.15, 0.28, 0.26, 0.24, 0, 0.44, 7)};
    std::printf("| %-15s | %7d |", isa_name(active_isa()).data(), thread_count());
    print_elapsed_and_cpu([] { mandelbrot({kSide, kSide, {-0.743644, 0.131826}, 1e-4, 2000}); });
    print_elapsed_and_cpu([&] { ifs_density(fern, {kSide, kSide, 50'000'000}); });
    std::printf("\n");
}

// Settings are read once, so each is tried in a child, before this process has read its own.
void time_fractals_with(const char* isa, const char* threads) {
    std::fflush(stdout);
    if (fork() == 0) {
        setenv("RASTRUM_ISA", isa, 1);
        setenv("RASTRUM_THREADS", threads, 1);
        time_fractals();
        std::exit(0);
    }
    wait(nullptr);
}

}  // namespace

int main(int argc, char** argv) {
    const Table table(argc > 1 ? argv[1] : "");
    if (table.wants("fractals")) {
        std::printf(
            "| Instruction set | Threads | Mandelbrot ms | CPU ms | Fern ms | CPU ms |\n|---|--:|--:|--:|--:|--:|\n");
        for (int isa = 0; isa <= int(supported_isa()); ++isa) time_fractals_with(isa_name(Isa(isa)).data(), "1");
        time_fractals_with("", "");
    }
    if (argc > 1 && argv[1] == std::string_view("fractals")) return 0;
    std::printf("\nOne thread, %s, against Cairo %s. CPU time for each drawing:\n\n", isa_name(active_isa()).data(),
                cairo_version_string());
    time_canvas(table);
}

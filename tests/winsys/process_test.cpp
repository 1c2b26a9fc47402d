// Threads, forks, and what the libraries bring into a process.
#include <unistd.h>

#include <atomic>
#include <set>
#include <sstream>
#include <thread>

#include "support/scratch_folder.h"
#include "support/shell.h"
#include "winsys/egl_support.h"

namespace rastrum::test {
namespace {

bool draws_in_new_context() {
    const GlContext context({.width = 512, .height = 512});
    glViewport(0, 0, kSize, kSize);
    draw_quarter();
    return shows_quarter();
}

bool child_succeeds(bool (*body)(const GlContext&), const GlContext& inherited) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        _exit(body(inherited) ? 0 : 1);
    }
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

TEST(Threads, EachDrawsInItsOwnContext) {
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads)
        thread = std::jthread([] {
            for (int round = 0; round < 5; ++round) EXPECT_TRUE(draws_in_new_context());
        });
}

TEST(Threads, AContextAndItsSurfaceBelongToOneAtATime) {
    const GlContext other, mine;
    std::jthread([&] {
        EXPECT_EGL_FAILURE(eglMakeCurrent(mine.display, other.surface, other.surface, mine.context), EGL_BAD_ACCESS);
        EXPECT_EGL_FAILURE(eglMakeCurrent(mine.display, mine.surface, mine.surface, other.context), EGL_BAD_ACCESS);
    }).join();
}

TEST(Threads, OneThatEndsLetsGoOfItsContext) {
    const GlContext context;
    eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    std::jthread([&] {
        context.make_current();
        draw_quarter();
    }).join();
    context.make_current();
    EXPECT_TRUE(shows_quarter());
}

TEST(Fork, TheChildFinishesWhatItInherited) {
    const GlContext context;
    draw_quarter();
    const auto finish = [](const GlContext& inherited) {
        inherited.make_current();
        const bool is_right = shows_quarter();
        clear_to(kGreen);
        return is_right && all_pixels_are(kGreen);
    };
    EXPECT_TRUE(child_succeeds(finish, context));
    EXPECT_TRUE(shows_quarter());
}

TEST(Fork, TheChildDrawsThoughAnotherThreadWasDrawing) {
    ASSERT_TRUE(draws_in_new_context());
    const GlContext context;
    std::atomic<bool> has_started = false;
    const std::jthread painter([&](const std::stop_token& stop) {
        const GlContext own({.width = 512, .height = 512});
        for (has_started = true; !stop.stop_requested(); glFinish()) draw_quarter();
    });
    while (!has_started) std::this_thread::yield();
    for (int round = 0; round < 10; ++round)
        EXPECT_TRUE(child_succeeds([](const GlContext&) { return draws_in_new_context(); }, context));
}

// The last word of each line that a tool prints about one of our libraries.
std::set<std::string> last_words(const std::string& tool, const std::string& library, const std::string& filter) {
    std::istringstream lines(run_command(tool + " " + in_quotes(RASTRUM_LIBRARIES "/" + library)).output);
    std::set<std::string> words;
    for (std::string line; std::getline(lines, line);)
        if (line.find(filter) != std::string::npos) words.insert(line.substr(line.rfind(' ') + 1));
    return words;
}

std::set<std::string> exports_of(const std::string& library) {
    return last_words("nm -D --defined-only", library, " ");
}

TEST(Libraries, ExportOnlyTheirApis) {
    EXPECT_EQ(exports_of("libEGL_rastrum.so.0"), std::set<std::string>{"__egl_Main"});
    EXPECT_EQ(exports_of("libGLX_rastrum.so.0"), std::set<std::string>{"__glx_Main"});
    EXPECT_EQ(exports_of("librastrum_core.so"),
              (std::set<std::string>{"rastrum_egl_main", "rastrum_glx_main", "rastrum_osmesa_function"}));
    const std::set<std::string> osmesa = exports_of("libOSMesa.so.6");
    EXPECT_TRUE(osmesa.contains("glBegin"));
    for (const std::string& name : osmesa) EXPECT_TRUE(name.starts_with("gl") || name.starts_with("OSMesa")) << name;
}

TEST(Libraries, NeedOnlyGlibc) {
    const std::set<std::string> allowed{"librastrum_core.so", "libc.so.6", "libm.so.6"};
    for (const char* library : {"librastrum_core.so", "libEGL_rastrum.so.0", "libGLX_rastrum.so.0", "libOSMesa.so"}) {
        const std::set<std::string> needed = last_words("objdump -p", library, "NEEDED");
        EXPECT_FALSE(needed.empty());
        for (const std::string& name : needed)
            EXPECT_TRUE(allowed.contains(name) || name.starts_with("ld-linux")) << library << " needs " << name;
    }
}

TEST(Libraries, TotalUnderFiveMegabytesStripped) {
    const ScratchFolder folder;
    uintmax_t total = 0;
    for (const std::string library :
         {"librastrum_core.so", "libEGL_rastrum.so.0", "libGLX_rastrum.so.0", "libOSMesa.so"}) {
        run_command("strip -o " + in_quotes(folder / library) + " " + in_quotes(RASTRUM_LIBRARIES "/" + library));
        total += std::filesystem::file_size(folder / library);
    }
    EXPECT_LT(total, 5'000'000U);
}

TEST(SameBytes, AtAnyThreadCountOnAnyInstructionSet) {
    const auto picture = [](const std::string& settings) {
        // A processor that lacks an instruction set says so on stderr, and takes its widest.
        const Outcome outcome =
            run_command("env " + settings + " " + in_quotes(RASTRUM_BUILD "/tests/draw_scene") + " 2>/dev/null");
        EXPECT_EQ(outcome.status, 0) << settings;
        return outcome.output;
    };
    const std::string usual = picture("RASTRUM_THREADS=1");
    ASSERT_GT(std::set<char>(usual.begin(), usual.end()).size(), 200U) << "the picture is too plain to prove anything";
    for (const char* settings : {"RASTRUM_THREADS=2", "RASTRUM_THREADS=7", "RASTRUM_ISA=avx512", "RASTRUM_ISA=avx2",
                                 "RASTRUM_ISA=portable", "RASTRUM_ISA=avx2 RASTRUM_THREADS=7"})
        EXPECT_TRUE(picture(settings) == usual) << settings;
}

}  // namespace
}  // namespace rastrum::test

// Habits of the processes that load a driver: forks, threads, restarts and odd environments.
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <barrier>
#include <clocale>
#include <csignal>
#include <filesystem>
#include <locale>
#include <thread>

#include "robustness/harness.h"

namespace {

using namespace std::chrono_literals;
using Action = std::function<void()>;

// The child leaves through exit(), so the driver's exit handlers run in it.
pid_t start_child(const Action& body) {
    const pid_t child = fork();
    require(child >= 0, "fork failed");
    if (child > 0) return child;
    body();
    std::exit(0);
}

// A child that fails or crashes ends this process in the same way.
void join_child(pid_t child) {
    int status = 0;
    require(waitpid(child, &status, 0) == child, "waitpid failed");
    if (WIFSIGNALED(status)) {
        std::signal(WTERMSIG(status), SIG_DFL);
        std::raise(WTERMSIG(status));
    }
    if (status != 0) _exit(WEXITSTATUS(status));
}

uint64_t digest_in_new_context() {
    const Context context(Profile::compatibility);
    const uint64_t digest = scene_digest();
    context.prove_alive();
    return digest;
}

// Keeps this process from loading shaders that another compiled.
void use_private_cache() {
    if (const char* cache = getenv("XDG_CACHE_HOME"))
        setenv("XDG_CACHE_HOME", format("%s/%d", cache, getpid()).c_str(), 1);
}

// Renders the scene in a new process, between `before` and `after`. The caller must not have
// loaded the driver, so that the driver starts under whatever `before` sets up.
uint64_t digest_in_child(const Action& before = {}, const Action& after = {}) {
    static void* const shared =
        mmap(nullptr, sizeof(uint64_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "mmap failed");
    uint64_t& digest = *static_cast<uint64_t*>(shared) = 0;
    join_child(start_child([&] {
        use_private_cache();
        if (before) before();
        digest = digest_in_new_context();
        if (after) after();
    }));
    require(digest != 0, "the child exited without rendering");
    return digest;
}

// Leaves enough blended green quads unfinished to keep a deferring driver busy.
void queue_work() {
    use_program(kGreenFragment);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = 0; i < 100; ++i) draw_quad();
}

void render_across_fork(const std::function<void(const Context& inherited)>& in_child) {
    const Context context;
    context.prove_alive();
    const pid_t child = start_child([&] {
        step("rendering in the child");
        in_child(context);
        step("exiting the child");
    });
    context.prove_alive();
    join_child(child);
    step("rendering in the parent after the child left");
    context.prove_alive();
}

void fork_inherited_context() {
    render_across_fork([](const Context& inherited) {
        inherited.make_current();
        inherited.prove_alive();
    });
}

void fork_new_context() {
    render_across_fork([](const Context&) { Context().prove_alive(); });
}

// The threads also race to load and initialize the driver.
void eight_threads() {
    std::array<uint64_t, 8> digests{};
    std::barrier start(digests.size());
    std::vector<std::thread> threads;
    threads.reserve(digests.size());
    for (uint64_t& digest : digests)
        threads.emplace_back([&start, &digest] {
            start.arrive_and_wait();
            digest = digest_in_new_context();
        });
    for (std::thread& thread : threads) thread.join();
    const uint64_t alone = digest_in_new_context();
    for (uint64_t digest : digests) require(digest == alone, "a thread drew different bytes");
}

void wait_for(GLsync fence, bool on_client) {
    if (on_client) {
        const GLenum result = glClientWaitSync(fence, 0, 10'000'000'000);
        require(result == GL_ALREADY_SIGNALED || result == GL_CONDITION_SATISFIED, "fence wait failed");
    } else {
        glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    }
    glDeleteSync(fence);
}

// One thread paints a shared texture and the other samples it; only a fence orders their GL work.
void shared_contexts() {
    constexpr uint8_t kRounds = 20;
    const Context consumer;
    const GLuint texture = make_solid_texture(kSize, kBlue);
    use_program(kTextureFragment);
    glFinish();
    GLsync fence = nullptr;
    std::barrier turn(2);
    std::jthread painter([&] {
        const Context producer(Profile::core, &consumer);
        draw_into(texture);
        for (uint8_t round = 0; round < kRounds; ++round) {
            clear({uint8_t(10 * round), 0, 0, 255});
            queue_work();
            fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
            glFlush();
            turn.arrive_and_wait();  // The fence is ready.
            turn.arrive_and_wait();  // The texture has been read.
        }
    });
    for (uint8_t round = 0; round < kRounds; ++round) {
        turn.arrive_and_wait();
        wait_for(fence, round % 2);
        glBindTexture(GL_TEXTURE_2D, texture);
        draw_quad();
        require_solid({uint8_t(10 * round), 255, 0, 255});
        turn.arrive_and_wait();
    }
    painter.join();
    consumer.prove_alive();
}

struct Usage {
    long resident_kib, threads, descriptors;
};

Usage settled_usage() {
    std::this_thread::sleep_for(100ms);
    malloc_trim(0);
    using Entries = std::filesystem::directory_iterator;
    return {process_status("VmRSS"), process_status("Threads"), std::distance(Entries("/proc/self/fd"), Entries())};
}

// Of 300 cycles, the first 50 may fill pools and caches.
void require_flat_usage(const Action& cycle) {
    constexpr long kSlackKib = 1024;  // About a page per cycle.
    for (int i = 0; i < 50; ++i) cycle();
    const Usage before = settled_usage();
    for (int i = 50; i < 300; ++i) {
        if (i % 50 == 0) step(format("past cycle %d", i));
        cycle();
    }
    const Usage after = settled_usage();
    const Usage grown{after.resident_kib - before.resident_kib, after.threads - before.threads,
                      after.descriptors - before.descriptors};
    const std::string summary =
        format("RSS %+ld KiB, threads %+ld, descriptors %+ld", grown.resident_kib, grown.threads, grown.descriptors);
    require(grown.resident_kib <= kSlackKib && grown.threads <= 0 && grown.descriptors <= 0, summary);
    note(summary);
}

void context_cycles() {
    require_flat_usage([] { Context().prove_alive(); });
}

void display_cycles() {
    require_flat_usage([] {
        Context().prove_alive();
        require(eglTerminate(open_display()), "eglTerminate failed");
    });
}

// Repeated, since the failure is a race between the driver's threads and its exit handlers.
void exit_with_work_queued() {
    constexpr int kStatus = 42;
    for (int attempt = 0; attempt < 10; ++attempt) {
        const pid_t child = start_child([=] {
            const Context context;
            queue_work();
            if (attempt % 2) glFlush();
            std::exit(kStatus);
        });
        int status = 0;
        waitpid(child, &status, 0);
        if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
        require(WIFEXITED(status) && WEXITSTATUS(status) == kStatus, "the exit status was lost");
    }
}

void require_egl_failure(bool succeeded, EGLint expected, const char* what) {
    const EGLint error = eglGetError();
    require(!succeeded && error == expected, format("%s gave %#x, not %#x", what, error, expected));
}

// EGL 1.5 section 3.2: a context that is still current may draw anything, but must not crash.
void use_after_terminate() {
    {
        const Context stale;
        EGLConfig config = choose_config(stale.display);
        queue_work();
        require(eglTerminate(stale.display), "eglTerminate failed");
        step("drawing after eglTerminate");
        draw_quad();
        read_target();
        require_egl_failure(eglCreateContext(stale.display, config, EGL_NO_CONTEXT, nullptr), EGL_NOT_INITIALIZED,
                            "eglCreateContext");
        step("releasing the terminated context");
        require(eglReleaseThread(), "eglReleaseThread failed");
        draw_quad();
        step("initializing again");
        require_egl_failure(eglMakeCurrent(open_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, stale.handle),
                            EGL_BAD_CONTEXT, "eglMakeCurrent on a stale handle");
    }
    Context().prove_alive();
}

void idle_cpu() {
    const Context context(Profile::compatibility);
    scene_digest();
    std::this_thread::sleep_for(250ms);
    const double start = cpu_seconds();
    std::this_thread::sleep_for(1s);
    const double used = cpu_seconds() - start;
    const std::string summary = format("%.0f ms of CPU in an idle second", used * 1e3);
    require(used <= 0.02, summary);
    note(summary);
    context.prove_alive();
}

// Only the control bits must survive: the ABI lets any call change the sticky flags.
void require_same_scene_under(unsigned mxcsr, const std::string& label) {
    static const uint64_t usual = digest_in_child();
    step("rendering with " + label);
    const uint64_t digest =
        digest_in_child([=] { _mm_setcsr(mxcsr); },
                        [=] { require((_mm_getcsr() & ~_MM_EXCEPT_MASK) == mxcsr, "MXCSR changed from " + label); });
    require(digest == usual, "different bytes with " + label);
}

void mxcsr_rounding() {
    constexpr unsigned kDenormalsAreZero = 0x40;
    require_same_scene_under(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | kDenormalsAreZero, "flush to zero");
    require_same_scene_under(_MM_MASK_MASK | _MM_ROUND_UP, "rounding up");
    require_same_scene_under(_MM_MASK_MASK | _MM_ROUND_DOWN, "rounding down");
    require_same_scene_under(_MM_MASK_MASK | _MM_ROUND_TOWARD_ZERO, "rounding toward zero");
}

void mxcsr_exceptions() {
    constexpr unsigned kTraps = _MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW;
    require_same_scene_under(_MM_MASK_MASK & ~kTraps, "exceptions unmasked");
}

void small_stack() {
    const auto render = [](void* digest) -> void* {
        *static_cast<uint64_t*>(digest) = digest_in_new_context();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    pthread_t thread;
    uint64_t digest = 0;
    require(pthread_create(&thread, &attributes, render, &digest) == 0, "pthread_create failed");
    pthread_attr_destroy(&attributes);
    pthread_join(thread, nullptr);
    require(digest == digest_in_new_context(), "different bytes on a small stack");
}

void no_home_no_display() {
    const auto strip_environment = [] {
        for (const char* name : {"HOME", "DISPLAY", "WAYLAND_DISPLAY", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                 "XDG_RUNTIME_DIR", "TMPDIR", "USER", "PATH"})
            unsetenv(name);
    };
    require(digest_in_child(strip_environment) == digest_in_child(), "different bytes without HOME");
}

std::vector<int> allowed_cpus() {
    cpu_set_t set{};
    sched_getaffinity(0, sizeof set, &set);
    std::vector<int> cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu)
        if (CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
    return cpus;
}

void keep_cpus(int count) {
    const std::vector<int> cpus = allowed_cpus();
    cpu_set_t set{};
    for (int i = 0; i < count; ++i) CPU_SET(cpus[i], &set);
    require(sched_setaffinity(0, sizeof set, &set) == 0, "sched_setaffinity failed");
}

void cpu_affinity() {
    require(digest_in_child([] { keep_cpus(1); }) == digest_in_child([] { keep_cpus(2); }),
            "different bytes on one CPU and on two");
}

const char* installed_comma_locale() {
    for (const char* name :
         {"de_DE.UTF-8", "fr_FR.UTF-8", "es_ES.UTF-8", "it_IT.UTF-8", "nl_NL.UTF-8", "pt_BR.UTF-8", "ru_RU.UTF-8"}) {
        if (const locale_t locale = newlocale(LC_ALL_MASK, name, nullptr)) {
            freelocale(locale);
            return name;
        }
    }
    return nullptr;
}

void comma_locale() {
    const uint64_t digest =
        digest_in_child([] { std::locale::global(std::locale(installed_comma_locale())); },
                        [] { require(*localeconv()->decimal_point == ',', "the locale was changed"); });
    require(digest == digest_in_child(), "different bytes with a decimal comma");
}

}  // namespace

std::vector<Case> habit_cases() {
    return {
        {"fork-inherited-context", fork_inherited_context},
        {"fork-new-context", fork_new_context},
        {"eight-threads", eight_threads},
        {"shared-contexts", shared_contexts},
        {"context-cycles", context_cycles},
        {"display-cycles", display_cycles},
        {"exit-with-work-queued", exit_with_work_queued},
        {"use-after-terminate", use_after_terminate},
        {"idle-cpu", idle_cpu},
        {"mxcsr-rounding", mxcsr_rounding},
        {"mxcsr-exceptions", mxcsr_exceptions},
        {"small-stack", small_stack},
        {"no-home-no-display", no_home_no_display},
        {"cpu-affinity", cpu_affinity, allowed_cpus().size() >= 2},
        {"comma-locale", comma_locale, installed_comma_locale() != nullptr},
    };
}

#include "toolkit/model/helper.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "toolkit/model/archive.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

[[noreturn]] void fail_to_run(const std::string& program, int error) {
    detail::fail({"cannot run ", program, ", which reads this format: ", std::generic_category().message(error)});
}

// Beside the running program's folder, as in a build or a moved installation, or else where it is installed.
std::string find_helper(const char* name) {
    std::error_code error;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
    const std::filesystem::path beside = program.parent_path().parent_path() / "libexec/rastrum";
    if (const char* chosen = std::getenv("RASTRUM_HELPERS")) return std::filesystem::path(chosen) / name;
    for (const std::filesystem::path& folder : {beside, {RASTRUM_INSTALLED_HELPERS}})
        if (std::filesystem::exists(folder / name, error)) return folder / name;
    detail::fail({"cannot find ", name, ", which reads this format, in ", beside.native(), " or ",
                  RASTRUM_INSTALLED_HELPERS, "; set RASTRUM_HELPERS to its folder"});
}

// Its number is above those that a helper is given, even if the caller has closed its own standard streams.
int shared_memory() {
    const Descriptor first(memfd_create("rastrum", MFD_CLOEXEC));
    const int number = first.number() < 0 ? -1 : fcntl(first.number(), F_DUPFD_CLOEXEC, kReplyDescriptor + 1);
    if (number < 0) detail::fail({"cannot share memory: ", std::generic_category().message(errno)});
    return number;
}

// The helper's limits end it by signals, which the caller may have blocked or ignored.
pid_t start_helper(std::string program, std::string argument, int input, int reply) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, reply, kReplyDescriptor);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    for (const int signal : {SIGALRM, SIGPROF}) sigaddset(&signals, signal);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_to_run(program, error);
    return child;
}

// A caller that ignores SIGCHLD gets no status. The reply, whole or not, then tells how it went.
void wait_for_helper(pid_t child, const std::string& program) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0)
        detail::fail({program, " ended with status ", WEXITSTATUS(status)});
    if (!WIFSIGNALED(status)) return;
    if (WTERMSIG(status) == SIGALRM || WTERMSIG(status) == SIGPROF)
        detail::fail({"reading it takes too long for a file of its size, so it is probably damaged"});
    detail::fail({"it is probably damaged: the library that reads it crashed (", sigdescr_np(WTERMSIG(status)), ")"});
}

SharedArray<char> map_reply(int descriptor) {
    const off_t size = lseek(descriptor, 0, SEEK_END);
    if (size <= 0) return {};
    void* const pages = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return {{static_cast<const char*>(pages), size_t(size)},
            std::shared_ptr<void>(pages, [size](void* start) { munmap(start, size); })};
}

SharedArray<char> run_helper(const char* name, const std::string& argument, std::string_view input_bytes) {
    const std::string program = find_helper(name);
    const Descriptor input(shared_memory()), reply(shared_memory());
    write_bytes(input.number(), input_bytes);
    wait_for_helper(start_helper(program, argument, input.number(), reply.number()), program);
    return map_reply(reply.number());
}

}  // namespace

Model read_in_helper(const Source& file) { return read_model_reply(run_helper("read-model", file.name(), {})); }

Texture decode_in_helper(const Source& bytes) {
    return read_texture_reply(run_helper("read-picture", bytes.name(), bytes.text()));
}

}  // namespace rastrum::model

#include "toolkit/support/file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <list>
#include <memory>
#include <random>

#include "toolkit/support/check.h"

namespace rastrum::detail {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;  // as Linux has it

std::error_code last_error() { return {errno, std::generic_category()}; }

void check_written(const std::string& name, const std::error_code& error) {
    if (error) fail({"cannot write ", name, ": ", error.message()});
}

std::error_code write_all(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        pollfd room{descriptor, POLLOUT, 0};
        if (count >= 0)
            bytes = bytes.subspan(count);
        else if (errno == EAGAIN)  // a parent may leave our standard output non-blocking
            poll(&room, 1, -1);
        else if (errno != EINTR)
            return last_error();
    }
    return {};
}

std::error_code write_and_close(int descriptor, std::span<const std::byte> bytes) {
    if (descriptor < 0) return last_error();
    const std::error_code error = write_all(descriptor, bytes);
    return close(descriptor) == 0 || error ? error : last_error();
}

std::atomic<int> drafting_threads;
std::atomic<bool> writing_stopped;

// While one lives, signals wait, so that none can leave a draft behind.
class DraftingTime {
public:
    DraftingTime() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &old_mask_);
        ++drafting_threads;
        if (!writing_stopped) return;
        for (--drafting_threads;;) pause();
    }
    DraftingTime(const DraftingTime&) = delete;
    DraftingTime& operator=(const DraftingTime&) = delete;
    ~DraftingTime() {
        --drafting_threads;
        pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
    }

private:
    sigset_t old_mask_{};
};

// A new file beside the one that it will replace. Its name is random, since machines that share a disk repeat process
// ids.
class Draft {
public:
    Draft(const FileContent& file, const fs::path& target) : file_(file), target_(target) {
        std::random_device random;
        path_ = target.parent_path() / (".rastrum-" + std::to_string(uint64_t{random()} << 32 | random()));
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { unlink(path_.c_str()); }

    void write() const {
        std::error_code error;
        const fs::file_status old = fs::status(target_, error);
        if (fs::exists(old) && access(target_.c_str(), W_OK) != 0) check_written(file_.name, last_error());
        const mode_t mode = fs::exists(old) ? mode_t(old.permissions()) : 0666;
        error = write_and_close(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), file_.bytes);
        if (!error && fs::exists(old)) fs::permissions(path_, old.permissions(), error);
        check_written(file_.name, error);
    }

    void publish() const {
        if (std::rename(path_.c_str(), target_.c_str()) != 0) check_written(file_.name, last_error());
    }

private:
    const FileContent& file_;
    fs::path target_, path_;
};

void write_stream(const FileContent& file, const Destination& to) {
    check_written(file.name, to.descriptor ? write_all(*to.descriptor, file.bytes)
                                           : write_and_close(open(to.path.c_str(), O_WRONLY | O_CLOEXEC), file.bytes));
}

}  // namespace

std::vector<uint8_t> read_file(const std::string& name) {
    std::error_code error;
    const uintmax_t size = fs::file_size(name, error);
    if (error) fail({"cannot read ", name, ": ", error.message()});
    if (size > kMaxFileBytes) fail({name, " has ", size, " bytes; the limit is ", kMaxFileBytes});
    std::vector<uint8_t> bytes(size);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(name.c_str(), "rb"), std::fclose);
    if (!file || (size > 0 && std::fread(bytes.data(), 1, size, file.get()) != size))
        fail({"cannot read ", name, ": ", last_error().message()});
    return bytes;
}

Destination::Destination(const std::string& name) {
    std::error_code error, absent;
    const fs::path descriptors = fs::canonical("/proc/self/fd", absent);
    fs::path place = fs::absolute(name, error);
    for (int links = 0; !error; ++links) {
        place = fs::weakly_canonical(place.parent_path(), error) / place.filename();
        if (error || !fs::is_symlink(place, absent)) break;
        if (place.parent_path() == descriptors) {
            descriptor = std::stoi(place.filename());
            break;
        }
        place = place.parent_path() / fs::read_symlink(place, error);
        if (links == kMaxLinks) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    check_written(name, error);
    const fs::file_status status = fs::status(place, absent);
    if (fs::is_directory(status)) check_written(name, std::make_error_code(std::errc::is_a_directory));
    path = place;
    is_stream = descriptor || (fs::exists(status) && !fs::is_regular_file(status));
}

void write_files(std::span<const FileContent> files) {
    std::vector<std::pair<const FileContent*, Destination>> replaced;
    for (const FileContent& file : files) {
        if (Destination to(file.name); to.is_stream)
            write_stream(file, to);
        else
            replaced.emplace_back(&file, std::move(to));
    }
    const DraftingTime time;
    std::list<Draft> drafts;
    for (const auto& [file, to] : replaced) drafts.emplace_back(*file, to.path).write();
    for (const Draft& draft : drafts) draft.publish();
}

void write_file(const std::string& name, std::span<const std::byte> bytes) {
    const FileContent file{name, bytes};
    write_files({&file, 1});
}

void stop_writing_files() noexcept {
    writing_stopped = true;
    while (drafting_threads > 0) poll(nullptr, 0, 1);
}

}  // namespace rastrum::detail

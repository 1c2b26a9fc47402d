#include "toolkit/support/file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "toolkit/support/check.h"

namespace rastrum::detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(const fs::path& path, std::span<const std::byte> bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (!file) return last_error();
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return std::fclose(file) == 0 && written ? std::error_code() : last_error();
}

std::error_code replace(const fs::path& name, const fs::file_status& old, std::span<const std::byte> bytes) {
    std::error_code error, ignored;
    if (fs::exists(old) && access(name.c_str(), W_OK) != 0) return last_error();
    const fs::path target = fs::weakly_canonical(name, error);
    if (error) return error;
    const fs::path draft = target.parent_path() / (".rastrum-" + std::to_string(gettid()));
    error = write_all(draft, bytes);
    if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    if (!error) fs::rename(draft, target, error);
    if (error) fs::remove(draft, ignored);
    return error;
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

void write_file(const std::string& name, std::span<const std::byte> bytes) {
    std::error_code absent;
    const fs::file_status old = fs::status(name, absent);
    const std::error_code error =
        fs::exists(old) && !fs::is_regular_file(old) ? write_all(name, bytes) : replace(name, old, bytes);
    if (error) fail({"cannot write ", name, ": ", error.message()});
}

}  // namespace rastrum::detail

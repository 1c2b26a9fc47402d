#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rastrum::detail {

inline constexpr size_t kMaxFileBytes = size_t{1} << 30;

std::vector<uint8_t> read_file(const std::string& name);

// Where a name leads, once its symbolic links are followed. The file need not exist.
struct Destination {
    explicit Destination(const std::string& name);

    std::string path;
    std::optional<int> descriptor;  // for names such as /dev/stdout and /dev/fd/3
    bool is_stream = false;         // a descriptor, pipe or device, which is written to and never replaced
};

struct FileContent {
    std::string name;
    std::span<const std::byte> bytes;
};

// Files that are already there are replaced whole, and none is unless all could be written.
void write_files(std::span<const FileContent> files);
void write_file(const std::string& name, std::span<const std::byte> bytes);

// For a signal handler that is about to end the process: waits until no file is half written, and lets no other begin.
void stop_writing_files() noexcept;

}  // namespace rastrum::detail

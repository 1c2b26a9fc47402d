#pragma once

#include <string>

#include "rastrum/packed.h"

namespace rastrum::model {

inline constexpr size_t kMaxSourceBytes = size_t{1} << 33;

// An open file, which it closes.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

// A range of bytes in a file or in memory, which any number of threads may read. A file is read piece by piece and not
// mapped: it then takes none of our memory, and one that is cut short meanwhile gives an error and not SIGBUS.
class Source {
public:
    Source() = default;
    // Throws FileError unless it is a regular file within the limit.
    static Source open(const std::string& file);
    Source(std::string name, SharedArray<char> bytes);

    const std::string& name() const { return *name_; }
    size_t size() const { return size_; }

    // As much of the range as there is.
    Source slice(size_t offset, size_t size = SIZE_MAX) const;
    std::string text() const;
    // Throws if the source is shorter than that.
    void read(size_t offset, void* target, size_t size) const;

    // As UTF-8, with no byte order mark.
    Source as_text() const;

    [[noreturn]] void reject(const std::string& cause) const;
    // Names the line of the whole file that holds this offset of the range.
    [[noreturn]] void reject_at(size_t offset, const std::string& cause) const;
    int line_at(size_t offset) const;

private:
    std::shared_ptr<const std::string> name_;
    std::shared_ptr<const Descriptor> file_;
    SharedArray<char> memory_;
    size_t start_ = 0, size_ = 0;
};

}  // namespace rastrum::model

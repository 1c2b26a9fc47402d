#include "toolkit/model/input/source.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8.h>

#include <cerrno>
#include <cstring>
#include <system_error>

#include "rastrum/diagnostics.h"
#include "toolkit/support/array.h"

namespace rastrum::model {
namespace {

constexpr size_t kBytesPerRead = size_t{4} << 20;

std::string reading_failure() { return "cannot read it: " + std::generic_category().message(errno); }

std::vector<char> from_utf16(const Source& source, bool big_endian) {
    std::vector<uint16_t> units(source.size() / 2);
    source.read(0, units.data(), units.size() * 2);
    if (big_endian)
        for (uint16_t& unit : units) unit = __builtin_bswap16(unit);
    std::vector<char> text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        source.reject("it starts as UTF-16 text, but does not go on so");
    }
    return text;
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Source Source::open(const std::string& file) {
    Source source(file, {});
    // Opening a pipe that has no writer would wait for ever.
    source.file_ = std::make_shared<Descriptor>(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (source.file_->number() < 0 || fstat(source.file_->number(), &status) != 0) source.reject(reading_failure());
    if (!S_ISREG(status.st_mode))
        source.reject(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    source.size_ = status.st_size;
    if (source.size_ > kMaxSourceBytes)
        source.reject("it has " + std::to_string(source.size_) + " bytes; the limit is " +
                      std::to_string(kMaxSourceBytes));
    return source;
}

Source::Source(std::string name, SharedArray<char> bytes)
    : name_(std::make_shared<std::string>(std::move(name))), memory_(std::move(bytes)), size_(memory_.size()) {}

Source Source::slice(size_t offset, size_t size) const {
    Source part = *this;
    offset = std::min(offset, size_);
    part.start_ += offset;
    part.size_ = std::min(size, size_ - offset);
    return part;
}

std::string Source::text() const {
    std::string result(size_, '\0');
    read(0, result.data(), size_);
    return result;
}

void Source::read(size_t offset, void* target, size_t size) const {
    if (offset > size_ || size > size_ - offset) reject("it is cut short");
    char* const bytes = static_cast<char*>(target);
    for_each_range(size, kBytesPerRead, [&](size_t begin, size_t end) {
        if (!file_) return void(std::memcpy(bytes + begin, memory_.data() + start_ + offset + begin, end - begin));
        while (begin < end) {
            const ssize_t count = pread(file_->number(), bytes + begin, end - begin, off_t(start_ + offset + begin));
            if (count == 0) reject("it was cut short while it was being read");
            if (count < 0 && errno != EINTR) reject(reading_failure());
            begin += std::max<ssize_t>(count, 0);
        }
    });
}

Source Source::as_text() const {
    const std::string mark = slice(0, 3).text();
    if (mark.starts_with("\xFF\xFE") || mark.starts_with("\xFE\xFF"))
        return {name(), from_utf16(slice(2), mark[0] == '\xFE')};
    return slice(mark == "\xEF\xBB\xBF" ? 3 : 0);
}

void Source::reject(const std::string& cause) const { throw FileError(name(), cause); }

void Source::reject_at(size_t offset, const std::string& cause) const {
    throw FileError(name(), cause, line_at(offset));
}

int Source::line_at(size_t offset) const {
    Source before = *this;
    before.size_ = start_ + offset;
    before.start_ = 0;
    size_t feeds = 0, returns = 0;
    for (size_t at = 0; at < before.size_; at += kBytesPerRead) {
        const std::string piece = before.slice(at, kBytesPerRead).text();
        feeds += std::count(piece.begin(), piece.end(), '\n');
        if (feeds == 0) returns += std::count(piece.begin(), piece.end(), '\r');
    }
    return int(std::min<size_t>((feeds > 0 ? feeds : returns) + 1, INT32_MAX));
}

}  // namespace rastrum::model

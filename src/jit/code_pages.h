#pragma once

#include <cstddef>
#include <memory>

#include "jit/machine_code.h"

namespace rastrum::jit {

// One routine's instructions and constants, on private pages of their own. They are written once and only then made
// executable, so no thread ever runs from a page that changes, and a forked child keeps its copy.
class CodePages {
public:
    // Null if the system refuses executable memory.
    static std::unique_ptr<CodePages> load(const MachineCode& code);

    CodePages(std::byte* pages, size_t constants_offset, size_t size)
        : pages_(pages), constants_offset_(constants_offset), size_(size) {}
    CodePages(const CodePages&) = delete;
    CodePages& operator=(const CodePages&) = delete;
    ~CodePages();

    EntryPoint entry() const { return reinterpret_cast<EntryPoint>(pages_); }
    const void* constants() const { return pages_ + constants_offset_; }

private:
    std::byte* pages_;
    size_t constants_offset_, size_;
};

}  // namespace rastrum::jit

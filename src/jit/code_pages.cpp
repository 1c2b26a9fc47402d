#include "jit/code_pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <span>

#include "base/memory.h"

namespace rastrum::jit {

std::unique_ptr<CodePages> CodePages::load(const MachineCode& code) {
    const auto instructions = std::as_bytes(std::span(code.instructions));
    const auto constants = std::as_bytes(std::span(code.constants));
    const size_t constants_offset = round_up(instructions.size(), alignof(FrameHeader));
    const size_t size = constants_offset + constants.size();
    void* mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    auto pages = std::make_unique<CodePages>(static_cast<std::byte*>(mapping), constants_offset, size);
    std::copy(instructions.begin(), instructions.end(), pages->pages_);
    std::copy(constants.begin(), constants.end(), pages->pages_ + constants_offset);
    __builtin___clear_cache(static_cast<char*>(mapping), static_cast<char*>(mapping) + instructions.size());
    return mprotect(mapping, size, PROT_READ | PROT_EXEC) == 0 ? std::move(pages) : nullptr;
}

CodePages::~CodePages() { munmap(pages_, size_); }

}  // namespace rastrum::jit

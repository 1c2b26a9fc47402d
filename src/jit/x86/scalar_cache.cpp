#include "jit/x86/scalar_cache.h"

#include <algorithm>

namespace rastrum::jit::x86 {
namespace {

using Code = Xbyak::Operand::Code;

constexpr std::array kCacheRegisters{Code::R8,  Code::R9,  Code::R10, Code::R11, Code::RBX,
                                     Code::RBP, Code::R12, Code::R13, Code::R14};
constexpr size_t kFirstCalleeSaved = 4;

}  // namespace

std::optional<Xbyak::Reg64> ScalarCache::find(Key key) {
    if (const auto kept = std::find(reserved_.begin(), reserved_.end(), key); kept != reserved_.end())
        return touch(kept - reserved_.begin());
    const size_t entry = std::find(keys_.begin(), keys_.end(), key) - keys_.begin();
    return entry < kSize ? std::optional(touch(entry)) : std::nullopt;
}

Xbyak::Reg64 ScalarCache::claim(Key key) {
    const size_t entry = std::min_element(last_used_.begin() + reserved_.size(), last_used_.end()) - last_used_.begin();
    keys_[entry] = key;
    return touch(entry);
}

Xbyak::Reg64 ScalarCache::reserve(Key key) {
    reserved_.push_back(key);
    return touch(reserved_.size() - 1);
}

Xbyak::Reg64 ScalarCache::touch(size_t entry) {
    last_used_[entry] = ++clock_;
    return Xbyak::Reg64(kCacheRegisters[entry]);
}

void ScalarCache::forget(ir::Id value) {
    for (Key& key : keys_)
        if (key.value == value) key = {};
}

void ScalarCache::path_to(uint32_t label) {
    Keys agreed = labels_[label].value_or(keys_);
    for (size_t i = 0; i < kSize; ++i)
        if (agreed[i] != keys_[i]) agreed[i] = {};
    labels_[label] = agreed;
}

void ScalarCache::save_registers(Assembler& assembler) {
    assembler.push(kCarried);
    for (size_t i = kFirstCalleeSaved; i < kSize; ++i) assembler.push(Xbyak::Reg64(kCacheRegisters[i]));
}

void ScalarCache::restore_registers(Assembler& assembler) {
    for (size_t i = kSize; i-- > kFirstCalleeSaved;) assembler.pop(Xbyak::Reg64(kCacheRegisters[i]));
    assembler.pop(kCarried);
}

}  // namespace rastrum::jit::x86

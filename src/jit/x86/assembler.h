#pragma once

#include <xbyak/xbyak.h>

#include <vector>

namespace rastrum::jit::x86 {

// Xbyak, writing to ordinary memory that grows as needed.
class Assembler : public Xbyak::CodeGenerator {
public:
    explicit Assembler(size_t expected_size) : CodeGenerator(expected_size, Xbyak::AutoGrow, &heap()) {}

    std::vector<uint8_t> finish() {
        ready();
        return {getCode(), getCode() + getSize()};
    }

private:
    struct Heap : Xbyak::Allocator {
        uint8_t* alloc(size_t size) override { return new uint8_t[size]; }
        void free(uint8_t* bytes) override { delete[] bytes; }
        bool useProtect() const override { return false; }
    };

    static Heap& heap() {
        static Heap& instance = *new Heap;
        return instance;
    }
};

inline constexpr auto kNear = Xbyak::CodeGenerator::T_NEAR;

// The first three hold an EntryPoint's arguments throughout.
inline constexpr Xbyak::Reg64 kArguments(Xbyak::Operand::RDI);
inline constexpr Xbyak::Reg64 kConstants(Xbyak::Operand::RSI);
inline constexpr Xbyak::Reg64 kFrame(Xbyak::Operand::RDX);
inline constexpr Xbyak::Reg64 kFirstItem(Xbyak::Operand::RCX);
inline constexpr Xbyak::Reg64 kCarried(Xbyak::Operand::R15);  // What the vector keeps from one sweep to the next.
inline constexpr Xbyak::Reg64 kScratch(Xbyak::Operand::RAX);

}  // namespace rastrum::jit::x86

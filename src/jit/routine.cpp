#include "jit/routine.h"

#include <array>
#include <new>
#include <optional>
#include <string>

#include "base/log.h"
#include "base/memory.h"
#include "ir/builder.h"
#include "ir/interpreter.h"
#include "ir/ir.h"
#include "ir/scratch.h"
#include "jit/back_end.h"
#include "jit/code_pages.h"
#include "jit/debug_output.h"

namespace rastrum::jit {
namespace {

class InterpretedRoutine final : public Routine {
public:
    explicit InterpretedRoutine(const ir::Program& program) : interpreter_(program) {}

    bool run(const void* arguments, uint32_t count) const override { return interpreter_.run(arguments, count); }

private:
    ir::Interpreter interpreter_;
};

class NativeRoutine final : public Routine {
public:
    NativeRoutine(std::unique_ptr<CodePages> pages, size_t frame_size)
        : pages_(std::move(pages)), frame_size_(frame_size) {}

    bool run(const void* arguments, uint32_t count) const override {
        if (count == 0) return true;
        alignas(FrameHeader) std::array<std::byte, 4096> small_frame;
        std::byte* frame = frame_size_ <= small_frame.size() ? small_frame.data() : ir::thread_scratch(frame_size_);
        auto* header = new (frame) FrameHeader{.count = count};
        pages_->entry()(arguments, pages_->constants(), header);
        return header->exhausted == 0;
    }

private:
    std::unique_ptr<CodePages> pages_;
    size_t frame_size_;
};

std::optional<MachineCode> generate_code([[maybe_unused]] const ir::Program& program, [[maybe_unused]] Isa isa,
                                         [[maybe_unused]] Cuts cuts) {
#if defined(__x86_64__)
    if (isa == Isa::avx2) return generate_avx2(program, cuts);
    if (isa == Isa::avx512) return generate_avx512(program, cuts);
#endif
    return std::nullopt;
}

}  // namespace

ir::Program make_program(FunctionRef<void()> generate) {
    return ir::prepare(ir::record(generate), {.optimise = !debug_enabled("no-optimise")});
}

std::unique_ptr<Routine> make_routine(std::string_view name, const ir::Program& program, Isa isa, Cuts cuts) {
    if (debug_enabled("ir")) log_line(std::string(name) + ":\n" + ir::to_string(program));
    const std::optional<MachineCode> code = generate_code(program, isa, debug_enabled("no-sweeps") ? Cuts::none : cuts);
    if (!code) return std::make_unique<InterpretedRoutine>(program);
    std::unique_ptr<CodePages> pages = CodePages::load(*code);
    if (!pages) {
        [[maybe_unused]] static const bool said =
            (log_line("executable memory was refused, so drawing will be slower"), true);
        return std::make_unique<InterpretedRoutine>(program);
    }
    announce_code(name, *code, pages->entry());
    return std::make_unique<NativeRoutine>(std::move(pages), code->frame_size);
}

std::unique_ptr<Routine> compile(std::string_view name, FunctionRef<void()> generate, Isa isa) {
    return make_routine(name, make_program(generate), isa);
}

}  // namespace rastrum::jit

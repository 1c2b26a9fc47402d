// Assembly programs have no control flow, so registers are plain IR values, made one component at a time.
#include <bit>
#include <limits>

#include "glsl/arb/code.h"
#include "glsl/builtins/scalar_math.h"
#include "glsl/builtins/vector_math.h"

namespace rastrum::glsl {
namespace {

using ir::F32;

class AssemblyLowerer {
public:
    AssemblyLowerer(const AssemblyProgram& program, Host& host)
        : program_(program),
          code_(*program.code),
          host_(host),
          temporaries_(program.counts.temporaries),
          outputs_(code_.outputs.size()),
          addresses_(program.counts.address_registers, ir::I32(0)) {}

    void run() {
        for (const AssemblyInstruction& instruction : code_.instructions) execute(instruction);
        for (size_t i = 0; i < outputs_.size(); ++i) write_output(code_.outputs[i], outputs_[i]);
    }

private:
    using Components = std::array<std::optional<F32>, 4>;

    F32 parameter(uint32_t index, uint32_t component) {
        const ParameterWord& word = code_.parameters[index][component];
        return word.state ? ir::load<F32>(host_.uniforms() + word.offset * sizeof(float))
                          : F32(std::bit_cast<float>(word.value));
    }

    F32 input(const PortRegister& binding, uint8_t component) {
        if (component >= binding.size) return component == 3 ? 1.0F : 0.0F;
        Port port = binding.port;
        port.component = component;
        return host_.read(port);
    }

    // The address is clamped to the array.
    F32 element(const SourceOperand& operand, uint32_t component) {
        constexpr uint32_t kParameterBytes = 4 * sizeof(float);
        const ParameterArray& array = code_.arrays[operand.source.index];
        const ir::U32 offset =
            min(ir::as<ir::U32>(addresses_[operand.address] + operand.offset), array.size - 1) * kParameterBytes;
        const ir::Ptr storage = host_.uniforms();
        const ir::U32 word =
            ir::gather(storage + array.table.value_or(code_.parameters[array.first][0].offset) * sizeof(float), offset,
                       4)[component];
        return ir::as<F32>(array.table ? ir::gather(storage, word, 1)[0] : word);
    }

    F32 fetch(const SourceOperand& operand, uint8_t component) {
        if (component >= SourceOperand::kZero) return component == SourceOperand::kOne ? 1.0F : 0.0F;
        const uint32_t index = operand.source.index;
        switch (operand.source.file) {
            case RegisterFile::input: return input(code_.inputs[index], component);
            case RegisterFile::parameter: return parameter(index, component);
            case RegisterFile::array: return element(operand, component);
            default: return temporaries_[index][component].value_or(0.0F);
        }
    }

    F32 source(size_t which, size_t i) {
        const SourceOperand& operand = current_->sources[which];
        const F32 value = fetch(operand, operand.swizzle[i]);
        return (operand.negate >> i & 1) != 0 ? -value : value;
    }
    F32 a(size_t i) { return source(0, i); }
    F32 b(size_t i) { return source(1, i); }
    F32 c(size_t i) { return source(2, i); }

    F32 dot(size_t size) {
        std::array<ir::ValueId, 4> left{}, right{};
        for (size_t i = 0; i < size; ++i) {
            left[i] = a(i).id;
            right[i] = b(i).id;
        }
        return math::dot_product({left.data(), size}, right);
    }

    F32 lighting(size_t i) {
        constexpr float kMaxPower = 128 - 1.0F / 256;
        if (i == 0 || i == 3) return 1.0F;
        if (i == 1) return max(a(0), 0.0F);
        return select(a(0) > 0.0F, ir::pow(max(a(1), 0.0F), ir::clamp(a(3), -kMaxPower, kMaxPower)), F32(0.0F));
    }

    F32 partial_exp(size_t i) {
        if (i == 3) return 1.0F;
        return i == 1 ? ir::fract(a(0)) : ir::exp2(i == 0 ? floor(a(0)) : a(0));
    }

    // The exponent and the significand come from the bits, so they are exact.
    F32 partial_log(size_t i) {
        const F32 size = abs(a(0));
        const auto bits = ir::as<ir::I32>(size);
        if (i == 0)
            return select(size == 0.0F, F32(-std::numeric_limits<float>::infinity()), to_float((bits >> 23) - 127));
        if (i == 1) return ir::as<F32>((bits & 0x7fffff) | std::bit_cast<int32_t>(1.0F));
        return i == 2 ? ir::log2(size) : 1.0F;
    }

    F32 component(size_t i) {
        switch (current_->opcode) {
            case Opcode::abs: return abs(a(i));
            case Opcode::add: return a(i) + b(i);
            case Opcode::cmp: return select(a(i) < 0.0F, b(i), c(i));
            case Opcode::cos: return ir::cos(a(0));
            case Opcode::dp3: return dot(3);
            case Opcode::dp4: return dot(4);
            case Opcode::dph: return dot(3) + b(3);
            case Opcode::dst: return i == 0 ? F32(1.0F) : i == 1 ? a(1) * b(1) : i == 2 ? a(2) : b(3);
            case Opcode::ex2: return ir::exp2(a(0));
            case Opcode::exp: return partial_exp(i);
            case Opcode::flr: return floor(a(i));
            case Opcode::frc: return ir::fract(a(i));
            case Opcode::lg2: return ir::log2(a(0));
            case Opcode::lit: return lighting(i);
            case Opcode::log: return partial_log(i);
            case Opcode::lrp: return math::mix(c(i), b(i), a(i));
            case Opcode::mad: return fma(a(i), b(i), c(i));
            case Opcode::max: return max(a(i), b(i));
            case Opcode::min: return min(a(i), b(i));
            case Opcode::mul: return a(i) * b(i);
            case Opcode::pow: return ir::pow(a(0), b(0));
            case Opcode::rcp: return 1.0F / a(0);
            case Opcode::rsq: return math::inverse_sqrt(abs(a(0)));
            case Opcode::scs: return i == 0 ? ir::cos(a(0)) : i == 1 ? ir::sin(a(0)) : 0.0F;
            case Opcode::sge: return select(a(i) >= b(i), F32(1.0F), F32(0.0F));
            case Opcode::sin: return ir::sin(a(0));
            case Opcode::slt: return select(a(i) < b(i), F32(1.0F), F32(0.0F));
            case Opcode::sub: return a(i) - b(i);
            case Opcode::xpd:
                return i == 3 ? F32(1.0F) : a((i + 1) % 3) * b((i + 2) % 3) - a((i + 2) % 3) * b((i + 1) % 3);
            default: return a(i);
        }
    }

    ir::Vec4 sample() {
        const SamplerType type = program_.textures[current_->unit].value();
        TextureRequest request{
            .sampler = static_cast<int>(current_->unit), .type = type, .coordinates = {0.0F, 0.0F, 0.0F}};
        const F32 scale = current_->opcode == Opcode::txp ? 1.0F / a(3) : F32(1.0F);
        for (uint32_t i = 0; i < type.dimensions(); ++i) request.coordinates[i] = a(i) * scale;
        if (type.shadow) request.reference = a(2) * scale;
        if (current_->opcode == Opcode::txb) request.lod = a(3);
        return host_.texture(request);
    }

    void execute(const AssemblyInstruction& instruction) {
        current_ = &instruction;
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::kil)
            return host_.discard_if((a(0) < 0.0F) | (a(1) < 0.0F) | (a(2) < 0.0F) | (a(3) < 0.0F));
        if (opcode == Opcode::arl) {
            addresses_[instruction.target.index] = truncate_to_int(floor(a(0)));
            return;
        }
        const bool samples = samples_texture(opcode);
        const ir::Vec4 texel = samples ? sample() : ir::Vec4{};
        Components& target =
            (instruction.target.file == RegisterFile::output ? outputs_ : temporaries_)[instruction.target.index];
        // The target may also be a source.
        Components result = target;
        for (size_t i = 0; i < result.size(); ++i) {
            if ((instruction.mask >> i & 1) == 0) continue;
            const F32 value = samples ? texel[i] : component(i);
            result[i] = instruction.saturate ? ir::saturate(value) : value;
        }
        target = result;
    }

    F32 with_fog(F32 color, uint32_t i) {
        const F32 distance = abs(host_.read({Semantic::varying, kFogSlot}));
        const auto factor = [&](uint32_t which) { return parameter(code_.fog_parameters + 1, which); };
        const F32 depth = factor(0) * distance;
        const F32 clear = code_.fog == FogOption::linear
                              ? (factor(2) - distance) * factor(3)
                              : ir::exp(code_.fog == FogOption::exp ? -depth : -depth * depth);
        return math::mix(parameter(code_.fog_parameters, i), ir::saturate(color), ir::saturate(clear));
    }

    void write_output(const PortRegister& binding, const Components& value) {
        const bool fogged = code_.fog != FogOption::none && binding.port.semantic != Semantic::depth;
        for (Port port = binding.port; port.component < binding.size; ++port.component) {
            const std::optional<F32>& scalar = value[binding.first + port.component];
            if (scalar) host_.write(port, fogged && port.component < 3 ? with_fog(*scalar, port.component) : *scalar);
        }
    }

    const AssemblyProgram& program_;
    const AssemblyCode& code_;
    Host& host_;
    std::vector<Components> temporaries_, outputs_;
    std::vector<ir::I32> addresses_;
    const AssemblyInstruction* current_ = nullptr;
};

}  // namespace

void lower(const AssemblyProgram& program, Host& host) { AssemblyLowerer(program, host).run(); }

}  // namespace rastrum::glsl

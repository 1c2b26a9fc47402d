#include "glsl/machine.h"

#include <algorithm>
#include <bit>

#include "base/float_environment.h"
#include "ir/builder.h"
#include "ir/passes.h"
#include "jit/back_end.h"
#include "support/guarded_bytes.h"

namespace rastrum::glsl::test {
namespace {

constexpr uint8_t kVerticesKept = 4;

struct MachineArguments {
    const std::byte *uniforms, *block;
    const Lanes* inputs;
    Lanes* outputs;
};

// With the one more word that a Host must provide, and then a forbidden page.
struct GuardedStorage : rastrum::test::GuardedBytes {
    explicit GuardedStorage(std::span<const uint32_t> words) : GuardedBytes(words.size_bytes() + sizeof(uint32_t)) {
        std::ranges::copy(std::as_bytes(words), data());
    }
};

class MemoryHost final : public Host {
public:
    MemoryHost(Machine& machine, bool emits) : machine_(machine), emits_(emits) {}

    ir::Ptr uniforms() override { return argument(offsetof(MachineArguments, uniforms)); }

    ir::Ptr uniform_block(int index) override {
        machine_.blocks.push_back(index);
        return argument(offsetof(MachineArguments, block));
    }

    ir::F32 read(const Port& port) override {
        return ir::as<ir::F32>(
            ir::load_item(argument(offsetof(MachineArguments, inputs)) + column(machine_.reads, port)));
    }

    void write(const Port& port, ir::F32 value) override {
        if (!emits_) return store(port, ir::as<ir::U32>(value));
        pending_.emplace_back(port, ir::as<ir::U32>(value));
    }

    ir::Vec4 texture(const TextureRequest& request) override {
        machine_.requests.push_back(request);
        if (request.kind == TextureRequest::Kind::size) return {request.lod.value_or(0.0F), 0.0F, 0.0F, 0.0F};
        const ir::F32 last = request.type.shadow ? request.reference : request.lod.value_or(0.0F);
        return {request.coordinates[0], request.coordinates[1], static_cast<float>(request.sampler), last};
    }

    void discard_if(ir::Bool condition) override {
        ir::if_then(condition, [&] { store(kDiscarded, 1U); });
    }

    void emit_vertex() override {
        for (uint8_t vertex = 0; vertex < kVerticesKept; ++vertex) {
            ir::if_then(vertices_.get() == uint32_t{vertex}, [&] {
                for (const auto& [port, value] : pending_)
                    store({port.semantic, port.index, port.component, vertex}, value);
            });
        }
        pending_.clear();
        count(vertices_, kVerticesEmitted);
    }

    void end_primitive() override { count(primitives_, kPrimitivesEnded); }

private:
    static ir::Ptr argument(size_t offset) { return ir::load_pointer(ir::arguments() + offset); }

    static size_t column(std::vector<Port>& ports, const Port& port) {
        if (std::ranges::count(ports, port) == 0) ports.push_back(port);
        return (std::ranges::find(ports, port) - ports.begin()) * sizeof(Lanes);
    }

    void store(const Port& port, ir::U32 value) {
        ir::store_item(argument(offsetof(MachineArguments, outputs)) + column(machine_.writes, port), value);
    }

    void count(const ir::Var<ir::U32>& counter, const Port& port) {
        counter.set(counter.get() + 1U);
        store(port, counter.get());
    }

    Machine& machine_;
    bool emits_;
    std::vector<std::pair<Port, ir::U32>> pending_;
    ir::Var<ir::U32> vertices_{0U}, primitives_{0U};
};

}  // namespace

void PortValues::set(Port port, std::initializer_list<float> components) {
    for (const float component : components) {
        (*this)[port].fill(std::bit_cast<uint32_t>(component));
        ++port.component;
    }
}

float PortValues::get(Port port, int component, size_t lane) {
    port.component = component;
    return std::bit_cast<float>((*this)[port][lane]);
}

PortValues PortValues::as_primitive(uint8_t count) const {
    PortValues result;
    for (const auto& [key, lanes] : values_) {
        for (uint8_t i = 0; i < count; ++i) result[{std::get<0>(key), std::get<1>(key), std::get<2>(key), i}] = lanes;
    }
    return result;
}

PortValues PortValues::vertex(uint8_t which) const {
    PortValues result;
    for (const auto& [key, lanes] : values_) {
        if (std::get<3>(key) == which) result[{std::get<0>(key), std::get<1>(key), std::get<2>(key)}] = lanes;
    }
    return result;
}

Machine::Machine(FunctionRef<void(Host&)> generate, bool emits, BackEnd back_end) {
    const auto kernel = [&] {
        MemoryHost host(*this, emits);
        generate(host);
    };
    routine_ = back_end == BackEnd::optimised
                   ? jit::compile("shader", kernel)
                   : jit::make_routine("shader", ir::prepare(ir::record(kernel), {.optimise = false}), Isa::portable);
}

Machine::Machine(const Program& program, Stage stage, BackEnd back_end)
    : Machine([&](Host& host) { lower(program.stage(stage).value(), host); }, stage == Stage::geometry, back_end) {}

PortValues Machine::run(PortValues inputs, const std::vector<uint32_t>& uniforms, const std::vector<uint32_t>& block) {
    std::vector<Lanes> in, out(writes.size());
    in.reserve(reads.size());
    for (const Port& port : reads) in.push_back(inputs[port]);
    const GuardedStorage guarded_uniforms(uniforms), guarded_block(block);
    const MachineArguments arguments{guarded_uniforms.data(), guarded_block.data(), in.data(), out.data()};
    const StandardFloatEnvironment environment;
    finished = routine_->run(&arguments, ir::kLaneGroup);
    PortValues outputs;
    for (size_t i = 0; i < writes.size(); ++i) outputs[writes[i]] = out[i];
    return outputs;
}

LinkResult build(std::span<const Source> sources, const LinkOptions& link_options, const Options& options) {
    std::vector<std::shared_ptr<const Shader>> shaders;
    for (const Source& source : sources) {
        CompileResult result = compile(source.stage, source.text, options);
        if (!result.shader) return {nullptr, result.log};
        shaders.push_back(result.shader);
    }
    return link(shaders, link_options);
}

}  // namespace rastrum::glsl::test

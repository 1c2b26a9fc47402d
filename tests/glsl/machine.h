// Runs lowered shaders on one group of lanes, with a Host that keeps every port in memory.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "glsl/assembly.h"
#include "glsl/program.h"
#include "jit/routine.h"

namespace rastrum::glsl::test {

using Lanes = std::array<uint32_t, ir::kLaneGroup>;

// The values of ports, whatever their interpolation. What was never set is 0.
class PortValues {
public:
    Lanes& operator[](const Port& port) { return values_[{port.semantic, port.index, port.component, port.vertex}]; }
    bool operator==(const PortValues&) const = default;

    void set(Port port, std::initializer_list<float> components);
    float get(Port port, int component, size_t lane = 0);
    // The same values, as each of the `count` vertices of a primitive.
    PortValues as_primitive(uint8_t count) const;
    // The values of one vertex that a geometry shader emitted.
    PortValues vertex(uint8_t which) const;

private:
    std::map<std::tuple<Semantic, uint8_t, uint8_t, uint8_t>, Lanes> values_;
};

// Ports that no shader has, for what else it does.
inline constexpr Port kDiscarded{Semantic::none, 0};
inline constexpr Port kVerticesEmitted{Semantic::none, 1};
inline constexpr Port kPrimitivesEnded{Semantic::none, 2};

enum class BackEnd : uint8_t { optimised, plain_interpreter };

// A lookup gives (first coordinate, second coordinate, sampler, level or reference).
// Of a geometry shader's vertices, the first four are kept.
class Machine {
public:
    Machine(FunctionRef<void(Host&)> generate, bool emits, BackEnd back_end = BackEnd::optimised);
    Machine(const Program& program, Stage stage, BackEnd back_end = BackEnd::optimised);

    // All blocks share `block`. A load past the end of either faults.
    PortValues run(PortValues inputs, const std::vector<uint32_t>& uniforms, const std::vector<uint32_t>& block = {});

    std::vector<Port> reads, writes;
    std::vector<TextureRequest> requests;
    std::vector<int> blocks;
    bool finished = true;  // No loop used up its budget in the last run.

private:
    std::unique_ptr<jit::Routine> routine_;
};

struct Source {
    Stage stage;
    std::string text;
};

// The log is that of the first shader that fails, or else of the link.
LinkResult build(std::span<const Source> sources, const LinkOptions& link_options = {}, const Options& options = {});

}  // namespace rastrum::glsl::test

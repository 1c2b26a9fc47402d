#pragma once

#include "glsl/host.h"
#include "ir/builder.h"
#include "ir/passes.h"

namespace rastrum::glsl::test {

// Uses every value that it is given, so that the IR's checks see them all.
class PlainHost final : public Host {
public:
    ir::Ptr uniforms() override { return ir::arguments(); }
    ir::Ptr uniform_block(int /*index*/) override { return ir::arguments(); }
    ir::F32 read(const Port& port) override { return ir::as<ir::F32>(ir::load_item(place_of(port))); }
    void write(const Port& port, ir::F32 value) override { ir::store_item(place_of(port), ir::as<ir::U32>(value)); }
    void discard_if(ir::Bool condition) override { write({}, select(condition, ir::F32(1.0F), ir::F32(0.0F))); }
    void emit_vertex() override {}
    void end_primitive() override {}

    ir::Vec4 texture(const TextureRequest& request) override {
        ir::F32 sum = request.lod.value_or(0.0F);
        if (request.kind == TextureRequest::Kind::size) return {sum, sum, sum, sum};
        if (request.type.arrayed) sum = sum + request.layer;
        if (request.type.shadow) sum = sum + request.reference;
        if (request.kind == TextureRequest::Kind::gradients) sum = sum + ir::dot(request.ddx, request.ddy);
        return {request.coordinates[0], request.coordinates[1], request.coordinates[2], sum};
    }

private:
    static ir::Ptr place_of(const Port& port) {
        return ir::arguments() + size_t{64} * (4 * port.index + port.component);
    }
};

// Throws if the IR is malformed.
template <class Code>
void check_lowering(const Code& code) {
    const ir::Program program = ir::record([&] {
        PlainHost host;
        lower(code, host);
    });
    ir::prepare(program, {.optimise = false});
}

}  // namespace rastrum::glsl::test

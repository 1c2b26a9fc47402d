#include "gl/list/compiler.h"

#include <utility>

#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

// A mesh is closed at this many values, so that it fits a Memory whatever the size of the list.
constexpr size_t kMeshValues = size_t{1} << 22;
// Room for a mesh of up to this many indices is kept for the next list.
constexpr size_t kKeptIndices = size_t{1} << 18;

// Per-vertex calls to make again, after a glBegin if there is a mode and before a glEnd if it `ends`.
class VertexCalls final : public RecordedCommand {
public:
    explicit VertexCalls(std::vector<AttributeValue> calls, std::optional<GLenum> mode = {}, bool ends = false)
        : calls_(std::move(calls)), mode_(mode), ends_(ends) {}

    void run(Context& context) const override {
        if (mode_) check(context, apply_begin(context, *mode_));
        for (const auto& [attribute, value] : calls_) set_attribute(context, attribute, value);
        if (ends_) check(context, apply_end(context));
    }

private:
    std::vector<AttributeValue> calls_;
    std::optional<GLenum> mode_;
    bool ends_;
};

}  // namespace

void ListCompiler::add_call(const AttributeValue& call) {
    if (open_mode_) {
        open_calls_.push_back({stored_attribute(call.attribute), call.value});
    } else if (has_bit(kPositionAttributes, call.attribute)) {  // The list may be called between glBegin and glEnd.
        add_command(std::make_unique<VertexCalls>(std::vector{call}));
    } else {
        learn(call);
    }
}

void ListCompiler::begin(GLenum mode) {
    open_mode_ = mode;
    builds_mesh_ = true;
    open_start_ = mesh_.indices.size();
    given_ = 0;
}

void ListCompiler::add_vertex(const Vec4& position) {
    if (mesh_.indices.size() == open_start_) {
        adopt_layout();
    } else if ((given_ & ~mesh_.layout) != 0) {
        // The earlier vertices take this attribute from whatever is current when the list is called.
        turn_open_primitive_into_calls();
        return add_call({kPosition, position});
    }
    vertex_[kPosition] = position;
    mesh_.add_vertex(vertex_);
}

void ListCompiler::adopt_layout() {
    const AttributeMask layout = known_ | given_ | bit(kPosition);
    if (layout != mesh_.layout || mesh_.values().size() >= kMeshValues) {
        close_mesh();
        mesh_.restart(layout);
        open_start_ = 0;
    }
    for_each_bit(known_ & ~given_, [&](int i) { vertex_[i] = values_[i]; });
}

void ListCompiler::end() {
    if (!builds_mesh_ || !open_mode_ || mesh_.indices.size() == open_start_) return keep_open_primitive_as_calls(true);
    const auto topology = engine::Topology(*open_mode_);
    const uint32_t count = usable_vertex_count(topology, uint32_t(mesh_.indices.size() - open_start_));
    mesh_.indices.resize(open_start_ + count);
    if (count != 0) mesh_.primitives.push_back({topology, uint32_t(open_start_), count});
    for_each_bit(given_, [&](int i) { learn({i, vertex_[i]}); });
    open_mode_.reset();
    builds_mesh_ = false;
}

void ListCompiler::add_command(std::unique_ptr<RecordedCommand> command) {
    open_mode_ ? keep_open_primitive_as_calls(false) : close_mesh();
    known_ = 0;
    list_.commands.push_back(std::move(command));
}

DisplayList ListCompiler::finish() {
    open_mode_ ? keep_open_primitive_as_calls(false) : close_mesh();
    known_ = 0;
    if (mesh_.indices.capacity() > kKeptIndices) mesh_ = {};
    return std::exchange(list_, {});
}

void ListCompiler::turn_open_primitive_into_calls() {
    for (const uint32_t index : std::span(mesh_.indices).subspan(open_start_)) {
        const std::span<const Vec4> vertex = mesh_.values().subspan(size_t{index} * mesh_.stride);
        for_each_bit(given_ & mesh_.layout, [&](int i) {
            open_calls_.push_back({i, vertex[place_in_vertex(mesh_.layout, i)]});
        });
        open_calls_.push_back({kPosition, vertex[0]});
    }
    for_each_bit(given_, [&](int i) { open_calls_.push_back({i, vertex_[i]}); });
    mesh_.indices.resize(open_start_);
    builds_mesh_ = false;
}

void ListCompiler::keep_open_primitive_as_calls(bool ended) {
    if (builds_mesh_) turn_open_primitive_into_calls();
    close_mesh();
    for (const AttributeValue& call : open_calls_) learn(call);
    unrecorded_ = 0;
    const std::optional<GLenum> mode = std::exchange(open_mode_, std::nullopt);
    list_.commands.push_back(std::make_unique<VertexCalls>(std::exchange(open_calls_, {}), mode, ended));
}

// A mesh leaves the current values alone, so a command after it sets them.
void ListCompiler::close_mesh() {
    if (!mesh_.primitives.empty()) list_.commands.push_back(std::make_unique<Mesh>(mesh_));
    if (mesh_.vertices != 0) mesh_.restart(mesh_.layout);
    std::vector<AttributeValue> calls;
    for_each_bit(std::exchange(unrecorded_, 0), [&](int i) { calls.push_back({i, values_[i]}); });
    if (!calls.empty()) list_.commands.push_back(std::make_unique<VertexCalls>(std::move(calls)));
}

void ListCompiler::learn(const AttributeValue& given) {
    values_[given.attribute] = given.value;
    if (given.attribute == kPosition) return;
    known_ |= bit(given.attribute);
    unrecorded_ |= bit(given.attribute);
}

}  // namespace rastrum::gl

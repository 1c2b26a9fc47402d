#include "gl/list/compiler.h"

#include <bit>
#include <utility>

#include "gl/vertex/immediate.h"

namespace rastrum::gl {
namespace {

// A mesh is closed at this many values, so that it fits a Memory whatever the size of the list.
constexpr size_t kMeshValues = size_t{1} << 22;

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

void ListCompiler::add_attribute(int attribute, const Vec4& value) {
    if (open_mode_) {
        open_calls_.push_back({stored_attribute(attribute), value});
    } else if (has_bit(kPositionAttributes, attribute)) {  // The list may be called between glBegin and glEnd.
        add_command(std::make_unique<VertexCalls>(std::vector<AttributeValue>{{attribute, value}}));
    } else {
        learn({attribute, value});
    }
}

void ListCompiler::begin(GLenum mode) { open_mode_ = mode; }

void ListCompiler::end() {
    const std::optional<AttributeMask> layout = open_primitive_layout();
    if (!layout || !open_mode_) return keep_open_primitive_as_calls(true);
    if (*layout != mesh_.layout || mesh_.values.size() >= kMeshValues) close_mesh();
    add_open_primitive_to_mesh(*open_mode_, *layout);
    open_mode_.reset();
    open_calls_.clear();
}

void ListCompiler::add_command(std::unique_ptr<RecordedCommand> command) {
    open_mode_ ? keep_open_primitive_as_calls(false) : close_mesh();
    known_ = 0;
    list_.commands.push_back(std::move(command));
}

DisplayList ListCompiler::finish() {
    open_mode_ ? keep_open_primitive_as_calls(false) : close_mesh();
    return std::move(list_);
}

// Nothing if an attribute is first set after the first vertex, which takes whatever is current when the list is called.
std::optional<AttributeMask> ListCompiler::open_primitive_layout() const {
    AttributeMask set = known_;
    std::optional<AttributeMask> layout;
    for (const AttributeValue& call : open_calls_) {
        set |= bit(call.attribute);
        if (call.attribute != kPosition) continue;
        if (layout && *layout != set) return std::nullopt;
        layout = set;
    }
    return layout;
}

void ListCompiler::add_open_primitive_to_mesh(GLenum mode, AttributeMask layout) {
    const size_t stride = std::popcount(layout), start = mesh_.values.size();
    mesh_.layout = layout;
    for (const AttributeValue& call : open_calls_) {
        learn(call);
        if (call.attribute == kPosition) for_each_bit(layout, [&](int i) { mesh_.values.push_back(values_[i]); });
    }
    const auto topology = engine::Topology(mode);
    const uint32_t count = usable_vertex_count(topology, uint32_t((mesh_.values.size() - start) / stride));
    mesh_.values.resize(start + count * stride);
    if (count != 0) mesh_.primitives.push_back({topology, uint32_t(start / stride), count});
}

void ListCompiler::keep_open_primitive_as_calls(bool ended) {
    close_mesh();
    for (const AttributeValue& call : open_calls_) learn(call);
    unrecorded_ = 0;
    const std::optional<GLenum> mode = std::exchange(open_mode_, std::nullopt);
    list_.commands.push_back(std::make_unique<VertexCalls>(std::exchange(open_calls_, {}), mode, ended));
}

// A mesh leaves the current values alone, so a command after it sets them.
void ListCompiler::close_mesh() {
    if (!mesh_.primitives.empty()) list_.commands.push_back(std::make_unique<Mesh>(mesh_));
    mesh_.values.clear();
    mesh_.primitives.clear();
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

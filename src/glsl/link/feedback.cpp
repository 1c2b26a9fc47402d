// The outputs that transform feedback captures.
#include <algorithm>

#include "glsl/link/linker.h"

namespace rastrum::glsl {
namespace {

std::optional<Capture> find_in(Global& global, std::string_view wanted) {
    const Variable& variable = *global.variable;
    const auto [array, element] = split_subscript(wanted);
    std::optional<Capture> found;
    const auto visit = [&, array = array, element = element](const std::string& name, const Type& type,
                                                             uint32_t offset) {
        if (name != array) return;
        if (!element) found = {&global, offset, type};
        if (element && *element < type.length)
            found = {&global, offset + *element * type.element().components(), type.element()};
    };
    for (uint32_t i = 0; i < std::max(global.instances, 1U); ++i) {
        std::string root(variable.name);
        if (variable.block && !variable.block->instance.empty()) {
            root = join(variable.block->name, global.instances ? join("[", i, "]") : "", ".", root);
        }
        if (wanted.starts_with(root)) for_each_leaf(root, global.type, {}, i * global.type.components(), visit);
    }
    return found;
}

Capture find_capture(JoinedStage& stage, std::string_view name) {
    for (Global& global : stage.globals.list) {
        if (global.variable->storage != Storage::output) continue;
        if (const auto capture = find_in(global, name)) return *capture;
    }
    fail_link("transform feedback names ", Quoted{name}, ", which is no output of the ", stage.stage);
}

bool overlap(const Capture& a, const Capture& b) {
    return a.global == b.global && a.offset < b.offset + b.type.components() &&
           b.offset < a.offset + a.type.components();
}

}  // namespace

std::vector<Capture> find_captures(JoinedStage& stage, const LinkOptions& options) {
    const Limits& limits = options.limits;
    const int limit =
        options.separate_feedback ? limits.feedback_separate_components : limits.feedback_interleaved_components;
    std::vector<Capture> captures;
    int64_t components = 0;
    for (const std::string& name : options.feedback_varyings) {
        const Capture capture = find_capture(stage, name);
        if (std::ranges::any_of(captures, [&](const Capture& other) { return overlap(capture, other); })) {
            fail_link("transform feedback names ", Quoted{name}, " twice");
        }
        components = (options.separate_feedback ? 0 : components) + capture.type.components();
        if (components > limit) fail_link("transform feedback can put at most ", limit, " components in a buffer");
        if (options.separate_feedback && std::ssize(captures) == limits.feedback_buffers) {
            fail_link("transform feedback has only ", limits.feedback_buffers, " buffers");
        }
        capture.global->live = true;
        captures.push_back(capture);
    }
    return captures;
}

void record_captures(std::span<const Capture> captures, const LinkOptions& options, Program& program) {
    for (uint32_t i = 0; i < captures.size(); ++i) {
        const Capture& capture = captures[i];
        const auto first = capture.global->ports.begin() + capture.offset;
        program.feedback.push_back({options.feedback_varyings[i],
                                    capture.type,
                                    options.separate_feedback ? i : 0,
                                    {first, first + capture.type.components()}});
    }
}

}  // namespace rastrum::glsl

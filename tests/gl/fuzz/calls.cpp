#include "gl/fuzz/calls.h"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>

#include "gl/fuzz/arguments.h"
#include "gl/fuzz/recipes.h"

namespace rastrum::test {
namespace {

struct Command {
    const char* name;
    void (*call)(const Command&, Arguments&);
    std::array<Parameter, 16> parameters;
};

template <class T>
std::string as_text(T value) {
    if constexpr (std::is_pointer_v<T>)
        return std::to_string(reinterpret_cast<uintptr_t>(value));
    else
        return std::to_string(value);
}

template <class Result, class... Types>
void invoke(const Command& command, Arguments& arguments) {
    if (!arguments.begin(command.name, ((std::is_pointer_v<Types> && !std::is_same_v<Types, GLsync>) || ...))) return;
    // Braces make them in order.
    const auto values = [&]<size_t... Index>(std::index_sequence<Index...>) {
        return std::tuple<Types...>{arguments.make<Types>(command.parameters[Index])...};
    }
    (std::index_sequence_for<Types...>());
    static const bool prints = std::getenv("RASTRUM_FUZZ_PRINT") != nullptr;
    if (prints) {
        const auto join = [&](auto... each) { return (std::string(command.name) + ... + (" " + as_text(each))); };
        std::fprintf(stderr, "%s\n", std::apply(join, values).c_str());
    }
    const auto function = reinterpret_cast<Result (*)(Types...)>(eglGetProcAddress(command.name));
    if constexpr (std::is_same_v<Result, GLsync>)
        arguments.keep(std::apply(function, values));
    else
        std::apply(function, values);
}

#include "commands.inc"

}  // namespace

CallCounts make_calls(std::span<const uint8_t> bytes) {
    Choices choices(bytes);
    const ContextKind kind =
        choices.one_of({ContextKind{}, ContextKind{}, ContextKind{}, kCoreContext, kEs3Context, kEs1Context});
    const GlContext context({.width = 70, .height = 33, .samples = choices.one_of({0, 0, 4})}, nullptr, kind);
    generate_names();
    Arguments arguments(choices, choices.one_in(3));
    CallCounts counts;
    for (; !choices.is_spent(); ++counts.made) {
        if (choices.one_in(4)) {
            follow_a_recipe(choices, kind.api == EGL_OPENGL_ES_API);
        } else {
            const Command& command = kCommands[choices.below(std::size(kCommands))];
            command.call(command, arguments);
        }
        counts.accepted += glGetError() == GL_NO_ERROR;
    }
    glEnd();
    glEndList();
    glFinish();
    return counts;
}

}  // namespace rastrum::test

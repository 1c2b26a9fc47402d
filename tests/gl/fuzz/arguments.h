// Arguments for any command. They may be as wrong as the specification lets a program be: only where it would make the
// driver read or write memory that the program does not own are they held back.
#pragma once

#include <bit>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gl/fuzz/choices.h"
#include "gl/support/gl_test.h"

namespace rastrum::test {

enum class Kind : uint8_t { nothing, number, name, enumerant, bits, real, value, text, sync };

struct Parameter {
    std::string_view name;
    Kind kind = Kind::nothing;
    std::span<const GLenum> enumerants;
};

class Arguments {
public:
    Arguments(Choices& choices, bool uses_client_arrays) : choices_(choices), uses_client_arrays_(uses_client_arrays) {}

    // Returns false if the command cannot be called safely now.
    bool begin(std::string_view command, bool has_pointers);

    template <class T>
    T make(const Parameter& parameter) {
        if constexpr (std::is_same_v<T, GLsync>)
            return syncs_.empty() || choices_.one_in(8) ? GLsync(intptr_t{choices_.small()})
                                                        : choices_.among<GLsync>(syncs_);
        else if constexpr (std::is_function_v<std::remove_pointer_t<T>>)
            return nullptr;
        else if constexpr (std::is_pointer_v<T>)
            return make_pointer<std::remove_pointer_t<T>>(parameter);
        else if constexpr (std::is_floating_point_v<T>)
            return parameter.kind == Kind::real || choices_.one_in(2) ? choices_.real() : T(whole(parameter));
        else
            return T(whole(parameter));
    }

    void keep(GLsync sync) { syncs_.push_back(sync); }

private:
    static constexpr size_t kFreshElements = 512, kDistinctElements = 8;

    template <class T>
    T* make_pointer(const Parameter& parameter) {
        using Element = std::remove_cv_t<T>;
        if (std::is_void_v<T> && points_into_buffer_)
            return reinterpret_cast<T*>(intptr_t{choices_.one_in(8) ? choices_.wild() : choices_.small()});
        if (std::is_void_v<T> && is_wild_) return nullptr;
        if constexpr (std::is_same_v<Element, GLchar> && std::is_const_v<T>) {
            return text(parameter);
        } else if constexpr (std::is_pointer_v<Element>) {
            return fill<Element>([&] { return make_pointer<std::remove_pointer_t<Element>>(parameter); }, 1);
        } else if constexpr (!std::is_const_v<T>) {
            return static_cast<T*>(output());
        } else if constexpr (std::is_void_v<T>) {
            return fill<float>([&] { return choices_.one_in(3) ? float_with_bits(choices_.small()) : choices_.real(); },
                               kDistinctElements);
        } else {
            return fill<Element>([&] { return make<Element>(parameter); }, kDistinctElements);
        }
    }

    template <class T, class Make>
    T* fill(Make make_one, size_t distinct) {
        auto* elements = static_cast<T*>(input());
        for (size_t i = 0; i < kFreshElements; ++i) elements[i] = i < distinct ? make_one() : elements[i - distinct];
        return elements;
    }

    static float float_with_bits(int32_t bits) { return std::bit_cast<float>(bits); }
    int64_t whole(const Parameter& parameter);
    const GLchar* text(const Parameter& parameter);
    void* input();
    static void* output();

    Choices& choices_;
    const bool uses_client_arrays_;
    std::string_view command_;
    bool is_wild_ = false, points_into_buffer_ = false, reads_client_arrays_ = false;
    size_t inputs_used_ = 0;
    std::vector<GLsync> syncs_;
};

}  // namespace rastrum::test

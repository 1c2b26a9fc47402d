// Setting and reading uniforms. GL 3.3 §2.11.4
#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "gl/context.h"
#include "gl/list/record.h"
#include "gl/program/executable.h"
#include "gl/program/objects.h"
#include "gl/program/uniform_values.h"

namespace rastrum::gl {
namespace {

using glsl::Base;

constexpr Error kBadLocationError{GL_INVALID_OPERATION, "the program has no uniform at that location"};

Error check_uniform_type(const UniformPlace& place, const UniformValues& given) {
    if (place.rows != given.rows || place.columns != given.columns) {
        return {GL_INVALID_OPERATION, "the uniform has another size than this command sets"};
    }
    if (place.base != Base::boolean && given.base != (place.base == Base::sampler ? Base::int32 : place.base)) {
        return {GL_INVALID_OPERATION, "the uniform has another type than this command sets"};
    }
    return require(given.count <= 1 || place.in_array, GL_INVALID_OPERATION, "the uniform is not an array");
}

// The word that belongs at `index` of the uniform's own scalars.
uint32_t converted_word(const UniformValues& given, size_t index, Base base) {
    if (given.transposed) {
        const size_t inner = index % (size_t{given.rows} * given.columns);
        index += inner % given.rows * given.columns + inner / given.rows - inner;
    }
    uint32_t word = 0;
    std::memcpy(&word, static_cast<const std::byte*>(given.words) + index * sizeof word, sizeof word);
    if (base != Base::boolean) return word;
    return given.base == Base::float32 ? std::bit_cast<float>(word) != 0 : word != 0;
}

// Says whether that changed anything.
bool store_uniform(std::span<uint32_t> stored, const UniformValues& given, Base base) {
    if (base != Base::boolean && !given.transposed) {
        if (std::memcmp(stored.data(), given.words, stored.size_bytes()) == 0) return false;
        std::memcpy(stored.data(), given.words, stored.size_bytes());
        return true;
    }
    bool changed = false;
    for (size_t i = 0; i < stored.size(); ++i) {
        const uint32_t word = converted_word(given, i, base);
        changed |= std::exchange(stored[i], word) != word;
    }
    return changed;
}

bool names_texture_units(const UniformValues& given, size_t count) {
    const auto* const units = static_cast<const GLint*>(given.words);
    return std::all_of(units, units + count, [](GLint unit) { return unit >= 0 && unit < kMaxTextureImageUnits; });
}

template <class T>
T queried_scalar(uint32_t word, Base base) {
    if (base == Base::boolean) return T(word != 0);
    if (base == Base::float32) {
        const auto value = std::bit_cast<float>(word);
        return std::is_floating_point_v<T> ? std::bit_cast<T>(word) : T(nearest_int(value));
    }
    return base == Base::uint32 ? T(word) : T(int32_t(word));
}

template <class T>
Error get_uniform(Context& context, GLuint name, GLint location, T* output,
                  GLsizei bytes = std::numeric_limits<GLsizei>::max()) {
    const auto executable = find_executable(context, name);
    if (!executable) return {};
    if (location < 0 || location >= std::ssize(executable->places)) return kBadLocationError;
    const UniformPlace& place = executable->places[location];
    const int count = place.rows * place.columns;
    if (bytes < count * int(sizeof(T))) return {GL_INVALID_OPERATION, "bufSize is too small for the uniform"};
    for (int i = 0; output && i < count; ++i)
        output[i] = queried_scalar<T>(executable->values[place.word + i], place.base);
    return {};
}

}  // namespace

Error apply_uniform(Context& context, GLint location, const UniformValues& given) noexcept {
    Executable* const executable = context.programs.executable.get();
    if (!executable) return {GL_INVALID_OPERATION, "no program is in use"};
    if (given.count < 0) return kNegativeCountError;
    if (location == -1) return {};
    if (location < 0 || location >= std::ssize(executable->places)) return kBadLocationError;
    const UniformPlace& place = executable->places[location];
    if (const Error error = check_uniform_type(place, given)) return error;
    if (!given.words) return {};
    const size_t count = size_t{std::min(uint32_t(given.count), place.elements)} * place.rows * place.columns;
    if (place.base == Base::sampler && !names_texture_units(given, count)) {
        return {GL_INVALID_VALUE, "there is no such texture unit"};
    }
    if (!store_uniform(std::span(executable->values).subspan(place.word, count), given, place.base)) return {};
    if (place.base == Base::sampler) executable->update_samplers();
    context.dirty.set(place.readers);
    return {};
}

void compile_uniform(Context& context, GLint location, const UniformValues& given) {
    if (given.count < 0) return record_error(context, kNegativeCountError);
    std::vector<uint32_t> copy(given.words ? size_t(given.count) * given.rows * given.columns : 0);
    if (!copy.empty()) std::memcpy(copy.data(), given.words, copy.size() * sizeof(uint32_t));
    record(context, [location, given, words = std::move(copy)](Context& caller) {
        UniformValues kept = given;
        kept.words = words.empty() ? nullptr : words.data();
        check(caller, apply_uniform(caller, location, kept));
    });
}

Error apply_get_uniformfv(Context& context, GLuint name, GLint location, GLfloat* output) {
    return get_uniform(context, name, location, output);
}

Error apply_get_uniformiv(Context& context, GLuint name, GLint location, GLint* output) {
    return get_uniform(context, name, location, output);
}

Error apply_get_uniformuiv(Context& context, GLuint name, GLint location, GLuint* output) {
    return get_uniform(context, name, location, output);
}

Error apply_getn_uniformfv(Context& context, GLuint name, GLint location, GLsizei bytes, GLfloat* output) {
    return get_uniform(context, name, location, output, bytes);
}

Error apply_getn_uniformiv(Context& context, GLuint name, GLint location, GLsizei bytes, GLint* output) {
    return get_uniform(context, name, location, output, bytes);
}

Error apply_getn_uniformuiv(Context& context, GLuint name, GLint location, GLsizei bytes, GLuint* output) {
    return get_uniform(context, name, location, output, bytes);
}

Error apply_uniform_block_binding(Context& context, GLuint name, GLuint block, GLuint binding) {
    const auto program = find_program_object(context, name);
    if (!program) return {};
    Executable* const executable = program->executable.get();
    if (!executable || block >= executable->block_bindings.size()) return kBadBlockError;
    if (binding >= kMaxUniformBufferBindings) return {GL_INVALID_VALUE, "there is no such binding point"};
    executable->block_bindings[block] = binding;
    executable->update_blocks();
    return {};
}

}  // namespace rastrum::gl

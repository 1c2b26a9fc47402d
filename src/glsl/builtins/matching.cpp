#include <algorithm>

#include "glsl/builtins/functions.h"
#include "glsl/builtins/textures.h"

namespace rastrum::glsl {
namespace {

struct Shape {
    uint32_t rows = 0, columns = 0;
};

// The sizes that a signature's capital letters stand for in this call.
Shape bind_shape(std::string_view letters, std::span<const Type> arguments) {
    Shape shape;
    for (size_t i = 0; i < letters.size(); ++i) {
        const char letter = letters[i];
        if (letter == 'R') shape.columns = arguments[i].rows;
        if (letter == 'M') shape.columns = arguments[i].columns;
        if (letter == 'Q') shape.columns = arguments[i].rows;
        if (letter >= 'A' && letter <= 'Z' && shape.rows == 0) shape.rows = arguments[i].rows;
    }
    return shape;
}

Type type_of_letter(char letter, Shape shape) {
    static constexpr Base kBases[] = {Base::float32, Base::int32, Base::uint32, Base::boolean};
    switch (letter) {
        case '0': return kVoid;
        case '2':
        case '3':
        case '4': return vector_of(Base::float32, letter - '0');
        case 'M':
        case 'Q': return matrix_of(shape.columns, shape.rows);
        case 'T': return matrix_of(shape.rows, shape.columns);
        case 'C': return vector_of(Base::float32, shape.rows);
        case 'R': return vector_of(Base::float32, shape.columns);
        default: break;
    }
    const size_t position = std::string_view("fiubFIUB").find(letter);
    return vector_of(kBases[position % 4], position < 4 ? 1 : shape.rows);
}

std::optional<Signature> instantiate(std::string_view text, std::span<const Type> arguments) {
    const bool vectors_only = text.starts_with('v');
    Signature signature{.writes_last = text.ends_with('&')};
    const size_t colon = text.find(':');
    const std::string_view letters = text.substr(colon + 1, text.size() - colon - (signature.writes_last ? 2 : 1));
    if (letters.size() != arguments.size()) return std::nullopt;
    const Shape shape = bind_shape(letters, arguments);
    if (shape.columns == 1 || (shape.rows == 1 && (vectors_only || shape.columns != 0))) return std::nullopt;
    signature.result = type_of_letter(text[colon - 1], shape);
    for (const char letter : letters) signature.add(type_of_letter(letter, shape));
    return signature;
}

class BestMatch {
public:
    BestMatch(const Language& language, std::span<const Type> arguments) : language_(language), arguments_(arguments) {}

    void consider(const BuiltinMatch& candidate) {
        const Signature& signature = candidate.signature;
        if (signature.count != arguments_.size()) return;
        size_t conversions = 0;
        for (size_t i = 0; i < signature.count; ++i) {
            if (arguments_[i] == signature.parameters[i]) continue;
            const bool is_out = signature.writes_last && i + 1 == signature.count;
            if (is_out || !language_.converts(arguments_[i], signature.parameters[i])) return;
            ++conversions;
        }
        if (conversions >= conversions_) return;
        best_ = candidate;
        conversions_ = conversions;
    }

    bool is_exact() const { return conversions_ == 0; }
    const std::optional<BuiltinMatch>& best() const { return best_; }

private:
    const Language& language_;
    std::span<const Type> arguments_;
    std::optional<BuiltinMatch> best_;
    size_t conversions_ = SIZE_MAX;
};

}  // namespace

std::optional<BuiltinMatch> match_builtin(const Language& language, std::string_view name,
                                          std::span<const Type> arguments) {
    BestMatch match(language, arguments);
    if (const auto texture = parse_texture_name(language, name)) {
        if (const auto signature = texture_signature(language, *texture, arguments)) {
            match.consider({*signature, nullptr, texture->function});
        }
        return match.best();
    }
    for (const BuiltinFunction& row : builtin_functions(name)) {
        if (!language.has(row.since)) continue;
        for (size_t start = 0; start < row.signatures.size() && !match.is_exact();) {
            const size_t end = std::min(row.signatures.find(' ', start), row.signatures.size());
            if (const auto signature = instantiate(row.signatures.substr(start, end - start), arguments)) {
                match.consider({*signature, &row});
            }
            start = end + 1;
        }
    }
    return match.best();
}

bool is_builtin_function(const Language& language, std::string_view name) {
    const auto available = [&](const BuiltinFunction& row) { return language.has(row.since); };
    return parse_texture_name(language, name) || std::ranges::any_of(builtin_functions(name), available);
}

}  // namespace rastrum::glsl

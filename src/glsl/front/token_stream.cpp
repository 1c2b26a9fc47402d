#include "glsl/front/token_stream.h"

#include "glsl/text/keywords.h"

namespace rastrum::glsl {
namespace {

constexpr ExtensionMask kExtensionsWithLayouts = mask_of(Extension::arb_explicit_attrib_location) |
                                                 mask_of(Extension::arb_fragment_coord_conventions) |
                                                 mask_of(Extension::arb_uniform_buffer_object);

}  // namespace

TokenStream::TokenStream(std::string_view text, const Options& options, Language& language, Arena& arena, Names& names,
                         std::string& log)
    : language_(language), preprocessor_(text, options, language, arena, names, log), current_(read()) {}

Token TokenStream::read() {
    Token token = preprocessor_.next();
    if (token.kind == Tok::stray) fail(token.at, "the character ", token, " is allowed only in comments");
    const Keyword* keyword = token.name ? token.name->keyword : nullptr;
    if (!keyword) return token;
    const bool extended = keyword->kind == Tok::kw_layout && (language_.extensions & kExtensionsWithLayouts) != 0;
    if (extended || language_.has(keyword->available)) {
        token.kind = keyword->kind;
    } else if (!in_layout_ && language_.has(keyword->reserved)) {
        fail(token.at, token, " is a reserved word in ", version_name(language_.version, language_.es));
    }
    return token;
}

const Token& TokenStream::peek_second() {
    if (!second_) second_ = read();
    return *second_;
}

Location TokenStream::skip() {
    const Location location = current_.at;
    current_ = second_ ? *second_ : read();
    second_.reset();
    return location;
}

Token TokenStream::take() {
    const Token token = current_;
    skip();
    return token;
}

bool TokenStream::accept(Tok kind) {
    if (!at(kind)) return false;
    skip();
    return true;
}

void TokenStream::expect(Tok kind, const char* what) {
    if (!accept(kind)) fail(current_.at, "expected ", what, ", found ", current_);
}

Token TokenStream::take_identifier() {
    const Token token = current_;
    expect(Tok::identifier, "a name");
    return token;
}

}  // namespace rastrum::glsl

// Which OpenGL a context is.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rastrum::gl {

// A context has the highest version of its API, so `es3` also serves a request for OpenGL ES 2.0.
enum class Api : uint8_t { compatibility, core, es1, es3 };

struct ContextFlags {
    bool forward_compatible = false;
    bool debug = false;
    bool robust_access = false;
    bool notifies_reset = false;
};

struct Profile : ContextFlags {
    bool is_compatibility() const { return api == Api::compatibility; }
    bool is_core() const { return api == Api::core; }
    bool is_desktop() const { return !is_es(); }
    bool is_es() const { return is_es1() || is_es3(); }
    bool is_es1() const { return api == Api::es1; }
    bool is_es3() const { return api == Api::es3; }
    bool has_fixed_function() const { return is_compatibility() || is_es1(); }

    int major_version() const { return is_es1() ? 1 : 3; }
    int minor_version() const { return is_es1() ? 1 : is_es3() ? 0 : 3; }

    // By its whole name, such as "GL_ARB_draw_buffers". It searches a table, so keep it off the paths of draws.
    bool has_extension(std::string_view name) const;
    const std::vector<const char*>& extensions() const;  // Sorted.

    // Whether the API or one of its extensions defines an enumerant of that value, for whatever use.
    bool defines(unsigned value) const;

    Api api = Api::compatibility;
};

}  // namespace rastrum::gl

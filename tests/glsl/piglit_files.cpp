#include "glsl/piglit_files.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "glsl/text/characters.h"
#include "glsl/text/language.h"

namespace rastrum::glsl::test {
namespace {

bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// The words of the line that begins with `key`.
std::vector<std::string_view> words_after(std::string_view text, std::string_view key) {
    const size_t start = text.find(key);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + key.size());
    return split(text.substr(0, text.find('\n')), " \t\r");
}

int version_number(std::string_view text) { return static_cast<int>(std::lround(parse_float(text).value_or(0) * 100)); }

bool meets(std::string_view requirement, bool compatibility) {
    if (requirement.ends_with("ARB_compatibility")) return requirement.starts_with('!') != compatibility;
    return requirement.starts_with('!') ? !is_offered(requirement.substr(1)) : is_offered(requirement);
}

Options es_options() { return {.max_version = 0, .compatibility = false}; }

std::string version_line(int version, bool es) {
    return "#version " + std::to_string(version) + (es && version > 100 ? " es\n" : "\n");
}

struct Requirements {
    int version = 110;
    bool es = false;
    bool compatibility = false;
    bool met = true;
};

Requirements read_requirements(std::string_view section) {
    Requirements result;
    for (const std::string_view line : split(section, "\r\n")) {
        const std::vector<std::string_view> words = split(line, " \t");
        if (words.empty() || words[0].starts_with('#') || words[0] == "SIZE" || words[0].starts_with("GL_MAX"))
            continue;
        result.es |= has_text(line, " ES ");
        result.compatibility |= has_text(line, "COMPAT") || line == "GL_ARB_compatibility";
        if (words[0] == "GLSL" && has_text(line, ">")) result.version = version_number(words.back());
        if (words[0] == "GL" || words[0] == "GLSL")
            result.met &= version_number(words.back()) <= (result.es ? 300 : 330);
        if (has_text(words[0], "_")) result.met &= meets(words[0], true);
    }
    result.compatibility |= result.version < 140;
    return result;
}

void add_section(ShaderTest& test, const Requirements& requirements, std::string_view title, std::string_view body) {
    const Stage stage = title.starts_with("vertex")     ? Stage::vertex
                        : title.starts_with("geometry") ? Stage::geometry
                                                        : Stage::fragment;
    if (title == "vertex shader passthrough") {
        body = requirements.version >= 130
                   ? "in vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }"
                   : "attribute vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }";
    }
    const std::string version = has_text(body, "#version ") ? "" : version_line(requirements.version, requirements.es);
    if (has_text(title, " shader")) test.sources.push_back({stage, version + std::string(body)});
    if (title.ends_with(" program")) test.assembly.push_back({stage, std::string(body.substr(body.find("!!")))});
    if (title == "test") test.commands = body;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
        start += parts.back().size();
    }
    return parts;
}

std::vector<PiglitFile> piglit_files(const std::string& folder, std::initializer_list<std::string_view> endings) {
    const std::string root = RASTRUM_PIGLIT "/";
    std::vector<PiglitFile> files;
    for (const char* kind : {"tests/", "generated_tests/"}) {
        const std::filesystem::path start = std::filesystem::path(root) / kind / folder;
        if (!std::filesystem::exists(start)) continue;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(start)) {
            const std::string& path = entry.path().native();
            if (std::ranges::none_of(endings, [&](std::string_view ending) { return path.ends_with(ending); }))
                continue;
            std::ostringstream text;
            text << std::ifstream(path).rdbuf();
            files.push_back({path.substr(root.size()), text.str()});
        }
    }
    return files;
}

bool is_offered(std::string_view extension) {
    static constexpr std::string_view kOthers[] = {
        "ARB_vertex_program", "ARB_fragment_program", "ARB_fragment_program_shadow", "ARB_texture_cube_map",
        "EXT_texture3D",      "ARB_texture_rg",       "EXT_provoking_vertex",
    };
    if (extension.starts_with("GL_")) extension.remove_prefix(3);
    const auto is_it = [&](const ExtensionName& row) { return row.name.substr(3) == extension; };
    return std::ranges::count(kOthers, extension) > 0 || std::ranges::any_of(extension_names(), is_it);
}

std::optional<ParserTest> read_parser_test(const PiglitFile& file) {
    const auto version = words_after(file.text, "glsl_version:"),
               extensions = words_after(file.text, "require_extensions:");
    if (version.empty()) return std::nullopt;
    const int number = version_number(version[0]);
    const bool es = number == 100 || (number >= 300 && number <= 320);
    const bool compatibility =
        number < 140 || version.back() == "compatibility" || std::ranges::count(extensions, "GL_ARB_compatibility") > 0;
    if (number > (es ? 300 : 330) ||
        !std::ranges::all_of(extensions, [&](std::string_view name) { return meets(name, compatibility); })) {
        return std::nullopt;
    }
    const Stage stage = file.path.ends_with("vert")   ? Stage::vertex
                        : file.path.ends_with("geom") ? Stage::geometry
                                                      : Stage::fragment;
    ParserTest test{{{stage, file.text}}, es ? es_options() : Options{.compatibility = compatibility}};
    test.valid = words_after(file.text, "expect_result:").at(0) == "pass";
    test.links = std::ranges::count(words_after(file.text, "check_link:"), "true") > 0;
    const std::string other = version_line(number, es) + "void main() {}";
    if (es || stage == Stage::geometry)
        test.sources.push_back({stage == Stage::vertex ? Stage::fragment : Stage::vertex, other});
    return test;
}

std::optional<ShaderTest> read_shader_test(const PiglitFile& file) {
    const std::string_view text = file.text;
    ShaderTest test;
    Requirements requirements;
    for (size_t start = text.find("[require]"); start < text.size() && requirements.met;) {
        const size_t close = text.find(']', start), end = std::min(text.find("\n[", close), text.size());
        const std::string_view title = text.substr(start + 1, close - start - 1),
                               body = text.substr(close + 1, end - close - 1);
        if (title == "require") requirements = read_requirements(body);
        add_section(test, requirements, title, body);
        start = end + 1;
    }
    test.options = requirements.es ? es_options() : Options{.compatibility = requirements.compatibility};
    test.links = !has_text(test.commands, "\nlink error");
    return requirements.met ? std::optional(test) : std::nullopt;
}

}  // namespace rastrum::glsl::test

#include "toolkit/model/input/paths.h"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <filesystem>
#include <span>
#include <sstream>
#include <vector>

#include "base/text.h"
#include "toolkit/support/text.h"

namespace rastrum::model {
namespace {

namespace fs = std::filesystem;

// Of several that differ only in case, the first in order of bytes.
std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = detail::lower_case(name.native());
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
         entry.increment(error)) {
        const fs::path other = entry->path().filename();
        if (detail::lower_case(other.native()) == wanted && (!found || folder / other < *found)) found = folder / other;
    }
    return found;
}

std::optional<std::string> follow(const fs::path& folder, std::span<const fs::path> steps) {
    std::optional<fs::path> path = folder;
    for (const fs::path& step : steps)
        if (path) path = find_entry(*path, step);
    std::error_code error;
    if (!path || !fs::is_regular_file(*path, error)) return std::nullopt;
    return path->native();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    const fs::path relative =
        fs::absolute(path).lexically_normal().lexically_relative(fs::absolute(folder).lexically_normal());
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

bool may_refer_to(const std::string& referrer, const std::string& file) {
    const fs::path folder = fs::absolute(referrer).parent_path();
    if (is_inside(file, folder)) return true;
    const fs::path beside =
        fs::absolute(file).lexically_normal().lexically_relative((folder / "..").lexically_normal());
    const std::string sibling = std::distance(beside.begin(), beside.end()) > 1 ? beside.begin()->native() : "";
    if (lists("textures,texture,tex,maps,materials,images", detail::lower_case(sibling))) return true;
    std::istringstream allowed(std::getenv("RASTRUM_ALLOW") ? std::getenv("RASTRUM_ALLOW") : "");
    for (std::string each; std::getline(allowed, each, ':');)
        if (!each.empty() && is_inside(file, each)) return true;
    return false;
}

std::string extension_of(const std::string& file) { return detail::lower_case(fs::path(file).extension().native()); }

std::string stem_of(const std::string& file) { return to_utf8(fs::path(file).stem().native()); }

std::string to_utf8(std::string_view text) {
    if (utf8::is_valid(text.begin(), text.end())) return std::string(text);
    std::string result;
    for (const char letter : text) utf8::append(uint8_t(letter), std::back_inserter(result));
    return result;
}

std::string decode_percents(std::string_view uri) {
    std::string result;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const char* const digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += escaped ? char(byte) : uri[i];
        if (escaped) i += 2;
    }
    return result;
}

std::optional<std::string> find_file(const std::string& referrer, std::string_view reference) {
    if (reference.size() > 1 && reference.starts_with('"') && reference.ends_with('"'))
        reference = reference.substr(1, reference.size() - 2);
    if (reference.empty() || reference.size() > PATH_MAX || reference.find('\0') != reference.npos) return std::nullopt;
    if (reference.starts_with("file://")) reference.remove_prefix(7);
    std::string text = to_utf8(reference);
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path path = fs::path(text).lexically_normal(), folder = fs::path(referrer).parent_path();
    const std::vector<fs::path> steps(path.begin(), path.end());
    for (size_t first = 0; first < steps.size(); ++first)
        if (auto file = follow(folder, std::span(steps).subspan(first)); file && may_refer_to(referrer, *file))
            return file;
    for (const fs::path& base : {folder, folder / ".."})
        if (auto file = follow(base, std::vector<fs::path>{"textures", path.filename()})) return file;
    return std::nullopt;
}

std::string path_in_uri(std::string_view uri, const std::string& file) {
    const std::string decoded = decode_percents(uri);
    return decoded != uri && !find_file(file, decoded) && find_file(file, uri) ? std::string(uri) : decoded;
}

}  // namespace rastrum::model

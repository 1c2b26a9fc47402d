#include "toolkit/scene_file/source.h"

#include <algorithm>
#include <filesystem>

namespace rastrum::scene_file {

void Source::spend(double bytes, double steps) const {
    load_.budget.bytes -= bytes;
    load_.budget.steps -= steps;
    if (load_.budget.bytes < 0) detail::fail({"the scene's generated shapes and pictures pass the limit of 2 GiB"});
    if (load_.budget.steps < 0) detail::fail({"the scene's fractals and patterns pass the limit of 2^36 steps"});
}

void Source::spend_nodes(double count) const {
    load_.budget.nodes -= count;
    if (load_.budget.nodes < 0) detail::fail({"the scene passes the limit of ", kMaxNodes, " nodes"});
}

std::string Source::path(const Value& value) const {
    namespace fs = std::filesystem;
    std::string name = text(value);
    if (std::any_of(name.begin(), name.end(), [](unsigned char letter) { return letter < ' '; }))
        value.fail({"this path has a control character; put a path with backslashes in single quotes"});
    const fs::path folder = fs::path(*value.file).parent_path();
    std::error_code error;
    if (!fs::exists(folder / name, error)) std::replace(name.begin(), name.end(), '\\', '/');
    std::string path = (folder / name).string();
    if (!fs::is_regular_file(path, error))
        value.fail({"cannot read ", path, ": ", error ? error.message() : "it is not a file"});
    load_.files_read.insert(path);
    return path;
}

const Value* Source::find_named(const char* section_name, const Value& name) const {
    const Value* const entries = section(section_name);
    if (!entries) return nullptr;
    auto& index = names_[entries];
    if (index.empty())
        for (const Value::Entry& entry : mapping(*entries)) index[entry.key->scalar] = entry.value;
    const auto found = index.find(text(name));
    return found == index.end() ? nullptr : found->second;
}

const Value& Source::named(const char* section_name, const char* what, const Value& name) const {
    text(name);
    if (const Value* const found = find_named(section_name, name)) return *found;
    std::vector<std::string_view> known;
    for (const auto& entry : names_[section(section_name)]) known.push_back(entry.first);
    fail_unknown(name, what, known);
}

void Source::begin_making(const Value& value) {
    if (!making_.insert(&value).second) value.fail({"this is defined in terms of itself"});
    if (making_.size() > kMaxInstanceDepth)
        value.fail({"definitions are nested more than ", kMaxInstanceDepth, " deep"});
}

}  // namespace rastrum::scene_file

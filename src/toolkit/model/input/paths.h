// Finds the files that a model names, though it may have been made on another machine.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rastrum::model {

// In lower case, with its dot.
std::string extension_of(const std::string& file);
// The name without its folder and extension.
std::string stem_of(const std::string& file);

// Text that is not UTF-8 is taken as Latin-1, in which older Windows programs write names.
std::string to_utf8(std::string_view text);

// With each %XX replaced by its byte.
std::string decode_percents(std::string_view uri);

// What a model names can be made to show in its picture, so a stranger's must not reach just any file. It may name
// those under its own folder, under a folder for textures beside that, and under the folders of RASTRUM_ALLOW.
bool may_refer_to(const std::string& referrer, const std::string& file);

// What to add to the name of a file that find_file did not give.
inline std::string why_missing(std::string_view reference) {
    const bool may_be_outside = reference.starts_with('/') || reference.find("..") != reference.npos;
    return may_be_outside ? " is missing, or outside the model's folder and not under one given to --allow"
                          : " is missing";
}

// The regular file that `reference` means in the file `referrer`. Backslashes separate folders, and case counts only
// where it must. If the path leads nowhere, ever shorter ends of it are tried beside the referrer, and then its last
// part in a "textures" folder there or one level up.
std::optional<std::string> find_file(const std::string& referrer, std::string_view reference);

// The file's name in a URI, which should be escaped and often is not.
std::string path_in_uri(std::string_view uri, const std::string& file);

}  // namespace rastrum::model

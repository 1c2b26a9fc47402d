// Tells an earlier picture of an input, which can always be made again, from a file that may be someone's texture.
#pragma once

#include <string>

namespace rastrum::cli {

// The mark is an extended attribute, so a file system that has none leaves every file unmarked. A change to the file
// voids it.
void mark_as_made_from(const std::string& output, const std::string& input);

// Whether writing this output would replace a file that does not bear this input's mark.
bool would_replace_unmarked(const std::string& output, const std::string& input);

}  // namespace rastrum::cli

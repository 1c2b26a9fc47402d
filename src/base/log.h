#pragma once

#include <string_view>

namespace rastrum {

// Writes "rastrum: MESSAGE" as one line on stderr.
void log_line(std::string_view message);

}  // namespace rastrum

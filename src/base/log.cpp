#include "base/log.h"

#include <cstdio>

namespace rastrum {

void log_line(std::string_view message) {
    std::fprintf(stderr, "rastrum: %.*s\n", int(message.size()), message.data());
}

}  // namespace rastrum

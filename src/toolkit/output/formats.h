// What each format can hold.
#pragma once

#include "rastrum/output.h"

namespace rastrum::output {

const char* format_name(FileFormat format);

// Throws if the format cannot hold this.
void check_format(FileFormat format, Content content, bool transparent);

}  // namespace rastrum::output

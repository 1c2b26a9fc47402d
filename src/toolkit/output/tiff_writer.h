#pragma once

#include "rastrum/output.h"
#include "toolkit/output/bytes.h"

namespace rastrum::output {

// Separates an opaque picture into inks.
Bytes make_cmyk_tiff(const Image& image, const PrintSettings& print, int threads);

}  // namespace rastrum::output

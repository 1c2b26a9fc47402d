// Files of what lies beside the colour. docs/render.md has their encodings.
#pragma once

#include "rastrum/output.h"
#include "toolkit/output/bytes.h"

namespace rastrum::output {

// The format is PNG, EXR or NPY.
Bytes depth_file(const Grid<float>& depth, FileFormat format, std::optional<double> scale, int threads);
Bytes normal_file(const Grid<Float3>& normals, FileFormat format, int threads);
Bytes object_id_file(const Grid<uint32_t>& ids, FileFormat format, int threads);

// A JSON object, from each id to its name.
Bytes object_name_file(const Shot& shot);

}  // namespace rastrum::output

#pragma once

#include "rastrum/output.h"
#include "toolkit/output/bytes.h"
#include "toolkit/output/developer.h"

namespace rastrum::output {

// Makes the files of one result.
struct Encoder {
    const Developer& developer;
    const FileSettings& settings;
    const RenderResult& result;
    int threads = 1;

    Image picture() const;
    Bytes file(Content content, FileFormat format) const;
};

}  // namespace rastrum::output

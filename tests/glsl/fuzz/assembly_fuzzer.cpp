#include <cstdlib>

#include "glsl/assembly.h"
#include "glsl/plain_host.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace rastrum::glsl;
    for (const Stage stage : {Stage::vertex, Stage::fragment}) {
        const AssemblyResult result = assemble(stage, {data, size}, {});
        if (result.program) test::check_lowering(*result.program);
        if (!result.program && (result.log.empty() || static_cast<size_t>(result.error_position) > size)) std::abort();
    }
    return 0;
}

#include <cstddef>

#include "gl/fuzz/calls.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rastrum::test::make_calls({data, size});
    return 0;
}

// All that librastrum_core.so exports. Each door is a thin library that gives one of these the name its loader expects.
#pragma once

#include <cstdint>

#define RASTRUM_EXPORT extern "C" __attribute__((visibility("default")))

// The handshakes of libglvnd's libeglabi.h and libglxabi.h. The pointers are to the tables that those declare.
RASTRUM_EXPORT bool rastrum_egl_main(uint32_t version, const void* exports, void* imports);
RASTRUM_EXPORT bool rastrum_glx_main(uint32_t version, const void* exports, void* imports);

// The OSMesa or OpenGL function of that name, or null.
RASTRUM_EXPORT void* rastrum_osmesa_function(const char* name);

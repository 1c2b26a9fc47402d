rastrum_layer(jit rastrum_ir)

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    file(GLOB x86_sources x86/*.cpp)
    set_source_files_properties(${x86_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Branchy code gains nothing from -O3 but size.
target_compile_options(rastrum_jit PRIVATE $<$<CONFIG:Release>:-O2>)

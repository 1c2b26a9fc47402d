rastrum_layer(jit rastrum_ir)

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    file(GLOB x86_sources x86/*.cpp)
    set_source_files_properties(${x86_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Every example has a test, so one without a reference picture fails.
file(GLOB programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/gl/*.cpp)
list(FILTER programs EXCLUDE REGEX /example.cpp$)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_test(NAME Examples.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_picture
        $<TARGET_FILE:rastrum> $<TARGET_FILE:example_${name}> ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

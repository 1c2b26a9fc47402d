# rastrum_layer(NAME DEPENDENCY...): the static library rastrum_NAME, from every source under this directory.
function(rastrum_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(rastrum_${name} STATIC ${sources})
    target_include_directories(rastrum_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_link_libraries(rastrum_${name} PUBLIC ${ARGN})
endfunction()

# rastrum_tests(NAME DEPENDENCY...): the GoogleTest program NAME_tests, from every source in this directory.
function(rastrum_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_compile_options(${name}_tests PRIVATE -O1)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE GTest::gtest_main ${ARGN})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Sequences of any OpenGL calls: a seeded test, and with RASTRUM_FUZZ a libFuzzer program. See docs/safety.md.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_custom_command(
    OUTPUT commands.inc
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/describe_commands.py ${RASTRUM_GL_XML} commands.inc
    DEPENDS describe_commands.py ${PROJECT_SOURCE_DIR}/src/gl/extensions.txt)
add_library(gl_calls STATIC arguments.cpp calls.cpp recipes.cpp commands.inc)
target_include_directories(gl_calls PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gl_calls PUBLIC gl_test_support)
# A thousand commands take long to optimise or instrument, and only the driver is under test.
target_compile_options(gl_calls PRIVATE -O0 -fno-sanitize=all)

add_executable(gl_calls_tests calls_test.cpp)
target_link_libraries(gl_calls_tests PRIVATE gl_calls GTest::gtest_main)
set_target_properties(gl_calls_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME AnyCalls.BetweenGuardPages COMMAND gl_calls_tests)
set_tests_properties(AnyCalls.BetweenGuardPages PROPERTIES ENVIRONMENT RASTRUM_DEBUG=guard-pages)

if(RASTRUM_FUZZ)
    add_executable(gl_fuzzer fuzzer.cpp)
    target_link_libraries(gl_fuzzer PRIVATE gl_calls)
    target_link_options(gl_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

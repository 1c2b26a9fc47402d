# docs/safety.md says how to build and run these.
foreach(name IN ITEMS glsl assembly)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_fuzzer PRIVATE rastrum_glsl)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()

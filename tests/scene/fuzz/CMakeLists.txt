# The scene model and its reader are built again here, with coverage and sanitizers. docs/safety.md says how to run it.
find_package(yaml-cpp REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/toolkit/scene/*.cpp
     ${PROJECT_SOURCE_DIR}/src/toolkit/scene_file/*.cpp)
add_executable(scene_fuzzer scene_fuzzer.cpp ${sources})
rastrum_unite(scene_fuzzer ${sources})
target_link_libraries(scene_fuzzer PRIVATE Rastrum::toolkit rastrum_base yaml-cpp)
target_compile_definitions(scene_fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(scene_fuzzer PRIVATE -O0 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(scene_fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)

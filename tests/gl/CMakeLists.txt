# Tests are ordinary OpenGL programs: they reach the driver through libglvnd, as users' programs do.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(gl_test_support STATIC ${support_sources})
target_include_directories(gl_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(gl_test_support PRIVATE -O1)
target_compile_definitions(gl_test_support PUBLIC RASTRUM_LIBRARIES="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
target_link_libraries(gl_test_support PUBLIC GTest::gtest EGL GL)
add_dependencies(gl_test_support EGL_rastrum)

rastrum_tests(gl gl_test_support)

# Each other folder here is a test program of its own, gl_FOLDER_tests, once it has a CMakeLists.txt.
file(GLOB groups CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(group IN LISTS groups)
    cmake_path(GET group PARENT_PATH directory)
    add_subdirectory(${directory})
endforeach()

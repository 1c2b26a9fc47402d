find_package(PkgConfig REQUIRED)
pkg_check_modules(toolkit_peers REQUIRED IMPORTED_TARGET cairo-ft fontconfig lcms2)
find_file(RASTRUM_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
          REQUIRED)
find_program(RASTRUM_RSVG_CONVERT rsvg-convert REQUIRED)

rastrum_tests(toolkit Rastrum::toolkit PkgConfig::toolkit_peers)
target_compile_definitions(toolkit_tests PRIVATE RASTRUM_TEST_FONT="${RASTRUM_TEST_FONT}"
                           RASTRUM_RSVG_CONVERT="${RASTRUM_RSVG_CONVERT}" RASTRUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Installs the library, and builds and runs a project that knows only find_package(Rastrum).
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(outside_flags ${CMAKE_CXX_FLAGS})
if(RASTRUM_SANITIZE)
    string(APPEND outside_flags " -fsanitize=${RASTRUM_SANITIZE}")
endif()
add_test(NAME toolkit.install
         COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR}/src/toolkit --prefix ${prefix} --component toolkit)
add_test(NAME toolkit.outside_project
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/outside
                 ${CMAKE_CURRENT_BINARY_DIR}/outside --build-generator ${CMAKE_GENERATOR}
                 --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                 "-DCMAKE_CXX_FLAGS=${outside_flags}" --test-command outside ${RASTRUM_TEST_FONT})
add_test(NAME toolkit.outside_render COMMAND rastrum run -- ./outside_render
         WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/outside)
set_tests_properties(toolkit.install PROPERTIES FIXTURES_SETUP toolkit_installed)
set_tests_properties(toolkit.outside_project PROPERTIES FIXTURES_REQUIRED toolkit_installed
                                                        FIXTURES_SETUP outside_built)
set_tests_properties(toolkit.outside_render PROPERTIES FIXTURES_REQUIRED outside_built)

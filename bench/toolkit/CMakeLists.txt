find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo-ft fontconfig)
find_file(RASTRUM_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
          REQUIRED)

add_executable(toolkit_bench toolkit_bench.cpp)
target_compile_options(toolkit_bench PRIVATE -O2)
target_compile_definitions(toolkit_bench PRIVATE RASTRUM_TEST_FONT="${RASTRUM_TEST_FONT}")
target_include_directories(toolkit_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(toolkit_bench PRIVATE Rastrum::toolkit rastrum_base PkgConfig::cairo)

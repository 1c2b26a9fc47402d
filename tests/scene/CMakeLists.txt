find_file(RASTRUM_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
          REQUIRED)
rastrum_tests(scene rastrum_scene_file)
target_compile_definitions(scene_tests PRIVATE RASTRUM_TEST_FONT="${RASTRUM_TEST_FONT}")

if(RASTRUM_FUZZ)
    add_subdirectory(fuzz)
endif()

find_file(RASTRUM_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
          REQUIRED)

# Each example writes its picture into the working folder.
add_custom_target(toolkit_examples)
foreach(topic curves geometry canvas text color images procedural)
    add_executable(toolkit_${topic} ${topic}.cpp)
    target_compile_options(toolkit_${topic} PRIVATE -O0)
    target_link_libraries(toolkit_${topic} PRIVATE Rastrum::toolkit)
    set_target_properties(toolkit_${topic} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_compile_definitions(toolkit_${topic} PRIVATE FONT_FILE="${RASTRUM_TEST_FONT}")
    add_dependencies(toolkit_examples toolkit_${topic})
    add_test(NAME toolkit.example.${topic} COMMAND toolkit_${topic})
endforeach()

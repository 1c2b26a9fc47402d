# It needs only libOSMesa, so that scripts/test-aarch64 can cross-build it.
add_executable(picture_hashes main.cpp scenes.cpp)
target_include_directories(picture_hashes PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(picture_hashes PRIVATE OSMesa)
set_target_properties(picture_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# An instruction set that the CPU lacks falls back to the next.
foreach(isa IN ITEMS avx512 avx2 portable)
    foreach(threads IN ITEMS 1 2 7)
        add_test(NAME SameBytes.${isa}.${threads} COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:picture_hashes>
                                                          ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
        set_tests_properties(SameBytes.${isa}.${threads} PROPERTIES ENVIRONMENT
                                                                    "RASTRUM_ISA=${isa};RASTRUM_THREADS=${threads}")
    endforeach()
endforeach()

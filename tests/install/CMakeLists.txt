find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

foreach(part layout activation licences)
    add_test(NAME install.${part} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
    set_tests_properties(install.${part} PROPERTIES
                         ENVIRONMENT "RASTRUM_BUILD=${PROJECT_BINARY_DIR};RASTRUM_CMAKE=${CMAKE_COMMAND}")
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rastrum ${sources})
target_compile_definitions(rastrum PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(rastrum PRIVATE rastrum_base ${CMAKE_DL_LIBS})
# `rastrum run` stands before every program's first frame, and loading the shared C++ runtime would double its cost.
target_link_options(rastrum PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed LINKER:--gc-sections)
add_dependencies(rastrum driver)

file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program IN LISTS programs)
    cmake_path(GET program PARENT_PATH directory)
    add_subdirectory(${directory})
endforeach()

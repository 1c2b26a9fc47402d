# Only these programs link these libraries, so a program that uses the toolkit needs none of their headers.
pkg_check_modules(model_libraries REQUIRED IMPORTED_TARGET assimp draco)
pkg_check_modules(picture_libraries REQUIRED IMPORTED_TARGET OpenEXR libwebp stb)

file(GLOB assimp_sources CONFIGURE_DEPENDS assimp_*.cpp)
add_executable(read-model read_model.cpp ${assimp_sources})
rastrum_unite(read-model ${assimp_sources})
target_link_libraries(read-model PRIVATE rastrum_model PkgConfig::model_libraries)

add_executable(read-picture read_picture.cpp)
target_link_libraries(read-picture PRIVATE rastrum_model rastrum_tiff PkgConfig::picture_libraries)

foreach(helper read-model read-picture)
    set_target_properties(${helper} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${helper_directory})
    target_compile_options(${helper} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_link_options(${helper} PRIVATE LINKER:--as-needed)
    add_dependencies(rastrum_render ${helper})
    install(TARGETS ${helper} RUNTIME DESTINATION ${helper_directory} COMPONENT toolkit OPTIONAL)
endforeach()

rastrum_toolkit_part(raster meshoptimizer::meshoptimizer ${CMAKE_DL_LIBS})

# The shaders are compiled into the library, as a table of names and texts.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(table "")
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    file(READ ${shader} text)
    string(APPEND table "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT raster_shaders.inc CONTENT "@table@" @ONLY)
target_include_directories(rastrum_raster PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

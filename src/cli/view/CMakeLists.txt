find_package(glfw3 3.3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rastrum-view ${sources} ../driver.cpp ../render/value.cpp)
rastrum_unite(rastrum-view ${sources})
target_compile_options(rastrum-view PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(rastrum-view PRIVATE Rastrum::render rastrum_base glfw ${CMAKE_DL_LIBS})
target_link_options(rastrum-view PRIVATE LINKER:--as-needed LINKER:--gc-sections)

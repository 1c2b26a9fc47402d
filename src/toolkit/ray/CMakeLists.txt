# Embree is loaded when a ray renderer is first used, so only its headers are needed here.
find_path(RASTRUM_EMBREE_HEADERS embree3/rtcore.h REQUIRED)
rastrum_toolkit_part(ray ${CMAKE_DL_LIBS})
target_include_directories(rastrum_ray SYSTEM PRIVATE ${RASTRUM_EMBREE_HEADERS})

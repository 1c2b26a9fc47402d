# Embree is loaded when a ray renderer is first used, so only its headers are needed here.
find_path(RASTRUM_EMBREE_HEADERS embree3/rtcore.h REQUIRED)
rastrum_toolkit_part(ray ${CMAKE_DL_LIBS})
target_include_directories(rastrum_ray SYSTEM PRIVATE ${RASTRUM_EMBREE_HEADERS})
# A directory is one large unit, in which the compiler would stop inlining GLM's arithmetic.
target_compile_definitions(rastrum_ray PRIVATE GLM_FORCE_INLINE)
target_compile_options(rastrum_ray PRIVATE $<$<CONFIG:Release>:-O3>)

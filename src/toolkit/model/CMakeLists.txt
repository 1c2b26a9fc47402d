rastrum_toolkit_part(model meshoptimizer::meshoptimizer simdjson::simdjson)
target_include_directories(rastrum_model SYSTEM PRIVATE ${RASTRUM_UTF8_HEADERS})
# Readers store numbers one by one, and loading two of them at once would stall.
target_compile_options(rastrum_model PRIVATE -fno-tree-slp-vectorize)

set(helper_directory libexec/rastrum)
target_compile_definitions(rastrum_model PRIVATE
             RASTRUM_INSTALLED_HELPERS="${CMAKE_INSTALL_PREFIX}/${helper_directory}")
add_subdirectory(helpers)

rastrum_tests(raster rastrum_raster)

add_test(NAME raster.view COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/view_test.py $<TARGET_FILE:rastrum-view>)
set_tests_properties(raster.view PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts)

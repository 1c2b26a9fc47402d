# Renders a scene small. It must give no warning, and a picture with more in it than a backdrop: one of those
# compresses to a few hundred bytes.
execute_process(COMMAND ${RASTRUM} ${SCENE} --size 96x64 --samples 4 -o ${NAME}.png
                RESULT_VARIABLE status ERROR_VARIABLE messages)
if(NOT status EQUAL 0 OR NOT messages STREQUAL "")
    message(FATAL_ERROR "status ${status}: ${messages}")
endif()
file(SIZE ${NAME}.png bytes)
if(bytes LESS 2000)
    message(FATAL_ERROR "${NAME}.png has only ${bytes} bytes")
endif()

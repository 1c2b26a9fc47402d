# Run while installing: copies other projects' libraries into the tarball and the wheel, and their licence notices.
cmake_policy(VERSION 3.25)

function(rastrum_bundle_file file folder name)
    file(REAL_PATH ${file} file)
    file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/${folder} RENAME ${name} MESSAGE_NEVER)
endfunction()

# Copies a Debian package's notice, named for its source and version, and the licence texts that it refers to.
function(rastrum_bundle_notice package)
    execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package}_\${source:Version}" ${package}
                    OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "_[0-9]+:" "_" source ${source})
    string(REGEX REPLACE "(.+):.+" "\\1" package ${package})
    rastrum_bundle_file(/usr/share/doc/${package}/copyright ${notices}/bundled ${source}.txt)

    file(READ /usr/share/doc/${package}/copyright notice)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" texts "${notice}")
    foreach(text IN LISTS texts)
        cmake_path(GET text FILENAME name)
        if(EXISTS ${text})
            rastrum_bundle_file(${text} ${notices}/bundled/common-licenses ${name})
        endif()
    endforeach()
endfunction()

function(rastrum_bundle_notices)
    # /lib and /usr/lib are one folder, and dpkg knows each file under only one of them.
    list(TRANSFORM ARGN REPLACE "^/usr/" "/" OUTPUT_VARIABLE short)
    list(TRANSFORM short PREPEND /usr OUTPUT_VARIABLE long)
    execute_process(COMMAND dpkg-query --search ${short} ${long} OUTPUT_VARIABLE owners ERROR_QUIET)
    foreach(file IN LISTS short)
        string(REPLACE "+" "\\+" pattern ${file})
        if(owners MATCHES "([^ \n]+): (/usr)?${pattern}\n")
            rastrum_bundle_notice(${CMAKE_MATCH_1})
        else()
            message(WARNING "No Debian package holds ${file}. Add its licence notice before you pass this package on.")
        endif()
    endforeach()
endfunction()

# All that the programs link, and the modules that they load. The C and C++ runtimes and X11 stay the system's, since a
# GPU's driver must share them.
function(rastrum_bundle_dependencies folder programs modules)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${modules} RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|X11)\\.so")
    foreach(library IN LISTS libraries modules)
        cmake_path(GET library FILENAME name)
        rastrum_bundle_file(${library} ${folder} ${name})
    endforeach()
    rastrum_bundle_notices(${libraries} ${modules})
endfunction()

# Programs ask for libglvnd's public libraries both with and without a version. One that is loaded by the shorter name
# answers to the longer too, which is its SONAME.
function(rastrum_bundle_loaders folder source)
    foreach(name libGLdispatch.so.0 libGLX.so.0 libEGL.so libOpenGL.so libGL.so libGLESv2.so)
        rastrum_bundle_file(${source}/${name} ${folder} ${name})
    endforeach()
    rastrum_bundle_notices(${source}/libGLdispatch.so.0)
endfunction()
